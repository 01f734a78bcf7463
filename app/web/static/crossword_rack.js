// A rack of tiles, in the order that its player has put them.

import { el, set } from "./dom.js";
import { isLower } from "./letters.js";
import { tile } from "./pieces.js";

/** The tile that a letter on the board came from. */
export const kindOf = (letter) => (isLower(letter) ? "?" : letter);

export class Rack {
  node = el("div.rack", { role: "group", "aria-label": "Rack" });
  /** Each has a `kind`, which is a letter or "?", and a `node`. The node lasts, so that no redraw loses a tap on it. */
  slots = [];
  /** What a tap on a slot does. A rack without it is only looked at. */
  ontap = null;

  constructor(values) {
    this.values = values;
  }

  /** In a player's own rack, the tiles that stay keep their order, and new ones come last. */
  show(kinds) {
    const drawn = [...kinds];
    const stays = (slot) => drawn.includes(slot.kind) && drawn.splice(drawn.indexOf(slot.kind), 1);
    const played = (slot) => slot.node.getAttribute("aria-disabled") === "true";
    // Of two tiles alike, the one that was on the board is the one that has gone.
    const own = this.slots.filter((slot) => slot.node.matches("button"));
    const staying = own.toSorted((one, other) => played(one) - played(other)).filter(stays);
    this.#arrange([...own.filter((slot) => staying.includes(slot)), ...drawn.map((kind) => this.#slot(kind))]);
    this.mark([]);
  }

  /** Dim the slots that are `used`, and lift the one that is `held`. */
  mark(used, held = null) {
    for (const slot of this.ontap ? this.slots : [])
      set(slot.node, { "aria-disabled": used.includes(slot), "aria-pressed": slot === held });
  }

  /** Pick out one slot for each of these kinds. */
  suggest(kinds) {
    const wanted = [...kinds];
    for (const { kind, node } of this.slots)
      node.classList.toggle("suggested", wanted.includes(kind) && Boolean(wanted.splice(wanted.indexOf(kind), 1)));
  }

  move(slot, place) {
    this.#arrange(this.slots.filter((other) => other !== slot).toSpliced(place, 0, slot));
  }

  shuffle() {
    const keyed = this.slots.map((slot) => [Math.random(), slot]);
    this.#arrange(keyed.sort(([one], [other]) => one - other).map(([, slot]) => slot));
  }

  #arrange(slots) {
    const focused = slots.find((slot) => slot.node === document.activeElement);
    this.slots = slots;
    this.node.replaceChildren(...slots.map((slot) => slot.node));
    focused?.node.focus({ preventScroll: true });
  }

  #slot(kind) {
    const face = tile(kind, this.values);
    if (!this.ontap) return { kind, node: el("span.slot", face) };
    // A blank opens the letter picker, where the second tap of a double tap would choose a letter.
    const node = el(`button.slot.piece${kind === "?" ? ".once" : ""}`, face);
    const slot = { kind, node };
    set(node, { "aria-label": kind === "?" ? "Blank" : kind, onclick: (event) => this.ontap(slot, event) });
    return slot;
  }
}
