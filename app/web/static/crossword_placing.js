// Putting tiles from the rack on the board, by click or by typing. The server says what they make.

import { pickLetter } from "./dialogs.js";
import { el, fill, set } from "./dom.js";
import { rove, stepFrom } from "./keys.js";
import { isLower } from "./letters.js";
import { tile } from "./pieces.js";

export class Placing {
  /** Each has a `square`, a `letter` and the `slot` of the rack that it came from. */
  pending = [];
  preview = {};
  down = false;
  held = null;

  constructor(session, table, onchange) {
    Object.assign(this, { session, table, onchange, board: table.board, cursor: table.board.centre });
    this.board.cells.forEach((node, square) => (node.onclick = () => session.act(() => this.#click(square))));
  }

  /** Until a square is chosen, a tile that is clicked waits in the hand. */
  newTurn(rack) {
    Object.assign(this, { rack: [...rack], pending: [], held: null, aimed: /^\.+$/.test(this.board.letters) });
    this.cursor ??= this.board.centre;
    return this.#changed();
  }

  aim(square) {
    Object.assign(this, { cursor: square, aimed: true });
    rove(this.board.cells, square);
    this.#draw();
  }

  arrow(key) {
    this.aim(stepFrom(this.cursor ?? this.pending.at(-1).square, key, this.board.size));
  }

  turn() {
    this.down = !this.down;
    if (this.cursor !== null) this.aim(this.cursor);
  }

  /** A letter that is on the board under the cursor is stepped over, so a word can be typed whole. */
  async type(letter, wantsBlank) {
    if (this.cursor !== null && this.board.letters[this.cursor].toUpperCase() === letter)
      return this.#moveOn(this.cursor);
    const slot = (wantsBlank ? ["?", letter] : [letter, "?"])
      .map((kind) => this.#freeSlot(kind))
      .find((found) => found >= 0);
    if (slot === undefined) return this.table.say(`There is no ${letter} left on the rack.`, true);
    await this.#place(slot, letter);
  }

  undo() {
    const last = this.pending.pop();
    if (last) this.aim(last.square);
    return this.#changed();
  }

  clear() {
    if (this.pending.length) this.aim(this.pending[0].square);
    Object.assign(this, { pending: [], held: null });
    return this.#changed();
  }

  /** Lay out a move that the server has described. */
  async lay(move) {
    Object.assign(this, { pending: [], held: null, down: move.down });
    for (const [square, letter] of Object.entries(move.tiles)) {
      this.pending.push({ square: Number(square), letter, slot: this.#freeSlot(isLower(letter) ? "?" : letter) });
    }
    this.#moveOn(this.pending.at(-1).square);
    await this.#changed();
  }

  shuffle() {
    const order = this.rack
      .map((_, slot) => [Math.random(), slot])
      .sort(([one], [other]) => one - other)
      .map(([, slot]) => slot);
    this.rack = order.map((slot) => this.rack[slot]);
    this.pending.forEach((placed) => (placed.slot = order.indexOf(placed.slot)));
    this.held = null;
    this.#draw();
  }

  hideCursor() {
    this.board.cells.forEach((node) => set(node, { "data-cursor": null }));
  }

  async #click(square) {
    if (this.pending.some((placed) => placed.square === square)) {
      this.pending = this.pending.filter((placed) => placed.square !== square);
      this.aim(square);
      return this.#changed();
    }
    if (this.aimed && square === this.#target() && this.held === null) this.down = !this.down;
    this.aim(square);
    if (this.held !== null) await this.#place(this.held);
  }

  async #pick(slot) {
    if (this.pending.some((placed) => placed.slot === slot)) return;
    if (this.aimed) return this.#place(slot);
    this.held = this.held === slot ? null : slot;
    this.table.say("Now choose its square.");
    this.#draw();
  }

  async #place(slot, typed) {
    const square = this.#target();
    if (square === null) return this.table.say("That is the edge of the board.", true);
    const letter =
      this.rack[slot] === "?" ? (typed ?? (await pickLetter("The blank stands for"))).toLowerCase() : this.rack[slot];
    if (!letter) return;
    this.pending.push({ square, letter, slot });
    this.held = null;
    this.#moveOn(square);
    await this.#changed();
  }

  #moveOn(square) {
    const next = this.#after(square);
    this.aim(next ?? square);
    if (next === null && this.pending.length) this.cursor = null;
  }

  #after(square) {
    const next = stepFrom(square, this.down ? "ArrowDown" : "ArrowRight", this.board.size);
    return next === square ? null : next;
  }

  /** The first free square from the cursor on. */
  #target() {
    const taken = (square) =>
      this.board.letters[square] !== "." || this.pending.some((placed) => placed.square === square);
    let square = this.cursor;
    while (square !== null && taken(square)) square = this.#after(square);
    return square;
  }

  #freeSlot(kind) {
    return this.rack.findIndex(
      (letter, slot) => letter === kind && !this.pending.some((placed) => placed.slot === slot),
    );
  }

  #tiles() {
    return Object.fromEntries(this.pending.map(({ square, letter }) => [square, letter]));
  }

  async #changed() {
    this.preview = this.pending.length ? await this.session.ask("preview", { sketch: { tiles: this.#tiles() } }) : {};
    this.#draw();
    this.onchange();
  }

  #draw() {
    const { board } = this;
    board.mark(this.#tiles(), Boolean(this.preview.move));
    this.hideCursor();
    if (this.aimed && this.#target() !== null)
      set(board.cells[this.#target()], { "data-cursor": this.down ? "down" : "across" });
    const slotButton = (letter, slot) => {
      const used = this.pending.some((placed) => placed.slot === slot);
      const attributes = {
        "aria-label": letter === "?" ? "Blank" : letter,
        "aria-disabled": used,
        "aria-pressed": slot === this.held,
      };
      return el(
        "button.slot.piece",
        { ...attributes, onclick: () => this.session.act(() => this.#pick(slot)) },
        tile(letter, board.rules.letter_values),
      );
    };
    fill(board.rack, this.rack.map(slotButton));
  }
}
