// A person's LUCKY turn. Cards are set out in a tray, and then laid, used to take the pile, or discarded.

import { pickLetter } from "./dialogs.js";
import { button, el, enable, fill, focus, set } from "./dom.js";
import { onKeys } from "./keys.js";
import { moveText } from "./lucky_board.js";
import { Draft, TOP } from "./lucky_draft.js";
import { card, cardsOf } from "./pieces.js";
import { signed } from "./wording.js";

export function luckyInput(session, table) {
  const { board } = table;
  const view = () => session.frame.view;
  const act = (task) => () => session.act(task);
  const edit = (task) => () => {
    task();
    return changed();
  };
  const onEdit = (task) => act(edit(task));
  const play = (move) => session.send("move", { move });
  let [draft, discarding] = [null, false];

  function newDraft() {
    const top = !view().drawn && view().pile ? [[TOP, view().pile.at(-1)]] : [];
    [draft, discarding] = [new Draft([...top, ...board.held.entries()], (letter) => board.isWild(letter)), false];
  }

  const notation = () =>
    draft.laid ? `extend ${draft.laid.meaning} ${draft.word}` : `${view().drawn ? "lay" : "take"} ${draft.word}`;

  function advice() {
    if (discarding) return "Choose the card to discard.";
    if (draft.laid) return "Add cards before or after your word.";
    return view().drawn
      ? "Lay or extend words, then discard a card."
      : "Draw a card, or take the pile with a word that uses its top card.";
  }

  async function changed(note) {
    const { move, refusal } =
      draft.items.length > 1 ? await session.ask("preview", { sketch: { move: notation() } }) : {};
    draw(move);
    table.say(note ?? refusal ?? (move ? "That is a legal move." : advice()));
  }

  function draw(move) {
    const { drawn } = view();
    const offer = (node, used, action) =>
      set(node, { tabindex: session.myMove ? 0 : -1, "aria-pressed": used, onclick: act(action) });
    [...board.hand.children].forEach((node, slot) => offer(node, Boolean(draft.itemFrom(slot)), () => pick(slot)));
    [...board.words.children].forEach((node, place) => offer(node, draft.laid?.laid === place, () => extend(place)));
    offer(board.top, Boolean(draft.itemFrom(TOP)), () => pick(TOP));
    board.node.dataset.phase = !session.myMove ? "waiting" : discarding ? "discarding" : drawn ? "laying" : "drawing";
    fill(tray, el("div.set-out", draft.items.map(trayItem)), move && el("span.worth", el("b", signed(move.points))));
    fill(wordButton, draft.laid ? "Extend" : drawn ? "Lay word" : "Take pile").classList.toggle(
      "primary",
      Boolean(move),
    );
    fill(
      turnButton,
      !drawn ? "Draw" : draft.loneCard ? `Discard ${draft.loneCard}` : discarding ? "Keep them" : "Discard…",
    );
    turnButton.classList.toggle("primary", !move && (!drawn || Boolean(draft.loneCard)));
    [undoButton, wordButton].forEach((node) => enable(node, draft.items.length > 0));
    [hintButton, turnButton].forEach((node) => enable(node, session.myMove));
  }

  function trayItem(item) {
    const cards = el(
      "button.laid-word.piece",
      { onclick: onEdit(() => draft.remove(item)), title: "Put back" },
      cardsOf(item.meaning).map((one) => card(one)),
    );
    if ("laid" in item) {
      const end = (before) =>
        el(
          "button.end.piece",
          {
            "aria-label": before ? "Add before" : "Add after",
            "aria-pressed": draft.addsBefore === before,
            onclick: onEdit(() => (draft.addsBefore = before)),
          },
          "+",
        );
      return [end(true), el("span.old", cards), end(false)];
    }
    const flip = onEdit(() => (item.meaning = item.meaning === "Q" ? "(QU)" : "Q"));
    const flips = ["Q", "(QU)"].includes(item.meaning);
    return [
      cards,
      flips &&
        el(
          "button.end.piece",
          { "aria-label": "Q stands for QU", "aria-pressed": item.meaning !== "Q", onclick: flip },
          "u",
        ),
    ];
  }

  async function pick(source) {
    const letter = draft.sources.get(source);
    if (!letter) return table.say("The pile can be taken only at the start of a turn, in place of a draw.", true);
    if (discarding) return play(`discard ${letter}`);
    if (draft.itemFrom(source)) draft.remove(draft.itemFrom(source));
    else {
      const meaning = board.isWild(letter)
        ? (await pickLetter(`The wild ${letter} stands for`, letter)).toLowerCase()
        : letter;
      if (meaning) draft.add({ source, meaning });
    }
    await changed();
  }

  async function extend(place) {
    const text = view().words[view().seat][place];
    if (text) draft.toggleLaid(place, text);
    discarding = false;
    await changed();
  }

  async function type(letter, wantsWild) {
    focus(tray);
    if (discarding) await play(`discard ${letter}`);
    else if (draft.type(letter, wantsWild)) await changed();
    else table.say(`You have no ${letter} left, and no wild.`, true);
  }

  async function discard() {
    if (draft.loneCard) return play(`discard ${draft.loneCard}`);
    const asks = !discarding && view().drawn;
    newDraft();
    discarding = asks;
    await changed();
  }

  async function hint() {
    const move = await session.ask("hint");
    newDraft();
    if (move.kind === "discard") draft.type(move.word, false);
    else draft.spell(move.word, move.old, view().words[view().seat].indexOf(move.old));
    const verb = move.kind === "extend" ? "extends: " : "";
    await changed([`In your place, ${session.adviser} ${verb}`, moveText(move), "."]);
    focus(move.kind === "discard" ? turnButton : tray);
  }

  const keys = {
    Enter: () => (draft.items.length ? play(notation()) : view().drawn ? table.say(advice(), true) : play("draw")),
    Backspace: edit(() => draft.undo()),
    Escape: edit(newDraft),
    ArrowLeft: edit(() => (draft.addsBefore = true)),
    ArrowRight: edit(() => (draft.addsBefore = false)),
    Delete: discard,
    "-": discard,
    "?": hint,
  };
  onKeys(session.signal, (key, event) => {
    if (session.state.ended) return null;
    if (key === "Enter" && !draft.items.length && event.target.matches(".piece")) return null; // picks it, not draws
    if (/^[1-9]$/.test(key)) return act(() => extend(key - 1));
    return key === "letter" ? act(() => type(event.key.toUpperCase(), event.shiftKey)) : keys[key] && act(keys[key]);
  });

  const tray = el("div.tray", { tabindex: -1, role: "group", "aria-label": "Your move" });
  const [undoButton, hintButton] = [button("", "Undo", act(keys.Backspace)), button("", "Hint", act(hint))];
  const wordButton = button(
    "",
    "",
    act(() => play(notation())),
  );
  const turnButton = button(
    "",
    "",
    act(() => (view().drawn ? discard() : play("draw"))),
  );
  board.stock.onclick = act(() => play("draw"));
  board.hand.before(tray);
  fill(table.controls, table.prompt, el("div.buttons", undoButton, hintButton, wordButton, turnButton));

  return {
    async refresh(moved) {
      if (moved) {
        newDraft();
        if (document.activeElement.matches("body, main, .table *")) focus(tray);
      }
      await (session.myMove ? changed() : draw());
    },
  };
}
