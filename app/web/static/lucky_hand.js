// One seat's hand in LUCKY, and the tray in which a move is set out.

import { el, fill, set } from "./dom.js";
import { hasQu, QU } from "./lucky_draft.js";
import { card, cardsOf } from "./pieces.js";
import { signed } from "./wording.js";

/** A larger hand takes two rows on a phone, and one that is larger still has its like cards stacked. */
const [MOST_IN_A_ROW, MOST_UNSTACKED] = [11, 18];

export class Hand {
  node = el("div.hand", { role: "group", "aria-label": "Hand" });
  /** The letter in each slot. */
  held = [];

  constructor(wilds) {
    this.isWild = (letter) => wilds.includes(letter);
  }

  get slots() {
    return [...this.node.children];
  }

  show(letters) {
    this.held = [...letters].sort((one, other) => this.isWild(one) - this.isWild(other));
    const slot = (letter, wild = this.isWild(letter)) =>
      el(
        wild ? "button.piece.once" : "button.piece", // the second tap on a wild would land on the letter picker
        { tabindex: -1, "aria-label": wild ? `${letter}, wild` : letter },
        card(letter, wild),
      );
    fill(
      this.node,
      this.held.map((letter) => slot(letter)),
    );
    this.mark(() => false);
    const shown = this.slots.filter((node) => !node.hidden).length || 1;
    const crowded = this.node.classList.toggle("crowded", shown > MOST_IN_A_ROW);
    set(this.node, { "--shown": shown, "--columns": crowded ? Math.ceil(shown / 2) : shown });
  }

  /** Dim the slots that are in use. A stack shows its first card that is not, and how many of those it has. */
  mark(isUsed) {
    const stacked = this.held.length > MOST_UNSTACKED;
    const focused = this.held[this.slots.indexOf(document.activeElement)];
    this.slots.forEach((node, slot) => {
      const alike = stacked ? [...this.held.keys()].filter((other) => this.held[other] === this.held[slot]) : [slot];
      const free = alike.filter((other) => !isUsed(other));
      const hidden = slot !== (free[0] ?? alike.at(-1));
      set(node, { hidden, "aria-pressed": isUsed(slot), "data-copies": free.length > 1 && free.length });
      if (stacked && !hidden && this.held[slot] === focused) node.focus();
    });
  }
}

/** Draw a draft, with its points if it is a legal `move`. `edit` makes a change to the draft into a click's handler. */
export function fillTray(tray, draft, move, edit = () => null) {
  const toggle = (label, pressed, change, face) =>
    el("button.end.piece", { "aria-label": label, "aria-pressed": pressed, onclick: edit(change) }, face);
  const end = (before) =>
    toggle(before ? "Add before" : "Add after", draft.addsBefore === before, () => (draft.addsBefore = before), "+");

  function drawItem(item, place) {
    const faces = item.missing ? [card(item.meaning)] : cardsOf(item.meaning).map((one) => card(one));
    if ("source" in item && draft.isWild(draft.printed(item))) faces[0].dataset.printed = draft.printed(item);
    const cards = el(
      `button.laid-word.piece.once${item.missing ? ".missing" : "laid" in item ? ".old" : ""}`,
      { onclick: edit(() => draft.remove(item)), title: "Put back", "data-place": place },
      faces,
    );
    if ("laid" in item) return [end(true), cards, end(false)];
    const flip = () => (item.meaning = item.meaning === QU ? "Q" : QU);
    const flips = hasQu(draft.rules) && !item.missing && ["Q", QU].includes(item.meaning);
    return [cards, flips && toggle("Q stands for QU", item.meaning === QU, flip, "u")];
  }

  const row = el("div.set-out", draft.items.map(drawItem));
  set(row, { "--pieces": Math.max(row.querySelectorAll(".card, .end").length, 1) });
  fill(tray, row, move?.word && move.kind !== "discard" && el("span.worth", el("b", signed(move.points))));
}
