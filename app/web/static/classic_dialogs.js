// The two moves of the classic game that lay no word. Each is confirmed in a dialog, so neither happens by accident.

import { answerOf, askToConfirm, openDialog } from "./dialogs.js";
import { button, el, enable, fill, focus, set } from "./dom.js";
import { typedLetters } from "./letters.js";
import { tile } from "./pieces.js";
import { counted } from "./wording.js";

function lastTurnWarning(view, rules) {
  const ends = view.idle_turns + 1 >= rules.max_idle_turns;
  return ends && el("p.problem", "This ends the game, and everyone loses the value of their own tiles.");
}

/** Resolves to the move, or to "" if the person backs out. */
export async function confirmPass(view, rules) {
  const content = [el("p.lead", "You keep your tiles and score nothing."), lastTurnWarning(view, rules)];
  return (await askToConfirm("Pass?", content, "Keep playing", "Pass my turn")) ? "pass" : "";
}

/** Resolves to the move, or to "" if the person backs out. The tiles in `suggested` start out chosen. */
export function chooseExchange(kinds, suggested, view, rules) {
  const isChosen = (node) => node.getAttribute("aria-pressed") === "true";
  const chosen = () => kinds.filter((_, place) => isChosen(slots[place]));
  const slots = kinds.map((kind) =>
    el(
      "button.slot",
      {
        "aria-label": kind === "?" ? "Blank" : kind,
        "aria-pressed": false,
        onclick: (event) => toggle(event.currentTarget),
      },
      tile(kind, rules.letter_values),
    ),
  );
  const confirm = button(".primary", "", () => dialog.close(`exchange ${chosen().join("")}`));

  function toggle(node) {
    if (node) set(node, { "aria-pressed": !isChosen(node) });
    const count = chosen().length;
    const fits = count <= view.bag_size;
    fill(
      confirm,
      !count ? "Choose tiles" : fits ? `Exchange ${counted(count, "tile")}` : `The bag has only ${view.bag_size}`,
    );
    enable(confirm, count > 0 && fits);
  }

  /** Choose one more of a kind, or if they are all chosen, put them all back. */
  function type(kind) {
    const alike = slots.filter((_, place) => kinds[place] === kind);
    const free = alike.find((node) => !isChosen(node));
    (free ? [free] : alike).forEach(toggle);
  }

  const dialog = openDialog(
    "Exchange tiles",
    el("p.lead", "Tap or type the tiles to give up. You draw as many, and score nothing this turn."),
    lastTurnWarning(view, rules),
    el("div.rack.exchanging", { onmousedown: (event) => event.preventDefault() }, slots),
    el("div.buttons.answers", confirm),
  );
  dialog.onkeydown = (event) => (event.key === "?" ? ["?"] : typedLetters(event)).forEach(type);
  toggle(null);
  [...suggested].forEach(type);
  focus(confirm);
  return answerOf(dialog);
}
