// The tiles that a person has put on the board and not yet played. The server says what they make.

import { Cursor } from "./crossword_cursor.js";
import { kindOf } from "./crossword_rack.js";
import { pickLetter } from "./dialogs.js";
import { stepFrom } from "./keys.js";
import { alphabet } from "./letters.js";

export class Placing {
  /** Each has a `square`, a `letter` and the `slot` of the rack that it came from. */
  pending = [];
  /** The slot that has been tapped, and waits for its square. */
  held = null;
  /** Whether the person put the cursor where it is. */
  #chosen = false;
  /** A first tile that went to a cursor which the person had not put there. A tap on a square next moves it. */
  #guessed = null;
  /** The server's answer about `pending`, or null while there is none. */
  #verdict = {};
  /** A typed letter that could not be placed and all those after it, with the `reason`. It spoils the word. */
  #unplaced = null;
  /** Whether the server may be keeping a word from this board, to play if the clock runs out. */
  #serverHasWord = true;

  constructor(session, table, onchange) {
    Object.assign(this, { session, table, onchange, board: table.board, rack: table.board.rack });
    this.cursor = new Cursor(this.board, (square) => this.isFixed(square) || Boolean(this.on(square)));
  }

  get preview() {
    if (!this.#unplaced) return this.#verdict ?? {};
    const { letters, reason } = this.#unplaced;
    return { refusal: `${reason}, so ${letters} was not placed. Press Backspace or Esc.` };
  }

  get #inHand() {
    return this.held ?? (this.isUsed(this.#guessed) ? this.#guessed : null);
  }

  isFixed(square) {
    return this.board.letters[square] !== ".";
  }

  on(square) {
    return this.pending.find((placed) => placed.square === square);
  }

  isUsed(slot) {
    return this.pending.some((placed) => placed.slot === slot);
  }

  newTurn() {
    this.rack.show(this.session.frame.view.rack);
    this.pending = [];
    this.cursor.aimed = !this.isFixed(this.board.centre);
    this.cursor.moveTo(this.cursor.square);
    return this.clear();
  }

  endTurn() {
    Object.assign(this, { pending: [], held: null });
    this.cursor.draw(false);
  }

  aim(square) {
    [this.cursor.aimed, this.#chosen, this.#guessed] = [true, true, null];
    this.cursor.moveTo(square);
    if (this.#unplaced) return this.takeBack(null);
    this.#draw();
  }

  arrow(key) {
    return this.aim(stepFrom(this.cursor.square, key, this.board.size));
  }

  /** Put the held tile down at the cursor, or else turn the cursor. */
  space() {
    if (this.held) return this.tapSquare(this.cursor.square);
    this.cursor.down = !this.cursor.down;
    return this.aim(this.cursor.square);
  }

  /** A letter that is on the board under the cursor is stepped over, so a word can be typed whole. */
  async type(letter, wantsBlank) {
    if (this.#unplaced || !alphabet.includes(letter)) return this.#refuse(letter, `This game has no letter ${letter}`);
    const { cursor } = this;
    [cursor.aimed, this.#guessed] = [true, null];
    if (!cursor.pastEdge && this.board.letters[cursor.square].toUpperCase() === letter) {
      cursor.movePast(cursor.square);
      return this.#draw();
    }
    const slot = (wantsBlank ? ["?", letter] : [letter, "?"]).map((kind) => this.#freeSlot(kind)).find(Boolean);
    if (!slot) return this.#refuse(letter, `There is no ${letter} left on the rack`);
    if (cursor.target === null) return this.#refuse(letter, "That is the edge of the board");
    await this.#put(slot, cursor.target, letter);
  }

  async tapSlot(slot) {
    if (this.isUsed(slot)) return;
    if (this.cursor.aimed) {
      this.#guessed = this.#chosen || this.pending.length ? null : slot;
      return this.#put(slot, this.cursor.target);
    }
    this.held = this.held === slot ? null : slot;
    this.#draw();
    return this.held ? this.table.say("Now choose its square.") : this.onchange();
  }

  /** Whether a tap on this square would put a tile down or take one back. */
  movesTileAt(square) {
    return Boolean(this.#inHand ?? this.on(square));
  }

  async tapSquare(square) {
    if (this.#inHand) return this.drop(this.#inHand, square);
    if (this.on(square)) return this.takeBack(this.on(square));
    if (this.cursor.aimed && square === this.cursor.target) this.cursor.down = !this.cursor.down;
    return this.aim(square);
  }

  /** Put a tile on the square that the person chose for it. The next tile that is tapped will wait for its own. */
  async drop(slot, square) {
    if (this.isFixed(square)) return this.table.say("That square already has a tile.", true);
    [this.cursor.aimed, this.#guessed] = [false, null];
    await this.#put(slot, square);
  }

  takeBack(placed) {
    this.pending = this.pending.filter((other) => other !== placed);
    [this.#guessed, this.#unplaced] = [null, null];
    if (placed) this.cursor.moveTo(placed.square);
    return this.check();
  }

  undo() {
    if (this.#unplaced?.letters.length > 1) {
      this.#unplaced.letters = this.#unplaced.letters.slice(0, -1);
      return this.check();
    }
    if (this.#unplaced) return this.takeBack(null);
    this.held = null;
    return this.takeBack(this.pending.at(-1));
  }

  clear() {
    if (this.pending.length) this.cursor.moveTo(this.pending[0].square);
    [this.pending, this.held, this.#chosen, this.#guessed, this.#unplaced] = [[], null, false, null, null];
    return this.check();
  }

  /** Lay out a move that the server has described. */
  async lay(move) {
    [this.pending, this.held, this.#guessed, this.cursor.down] = [[], null, null, move.down];
    this.#unplaced = null;
    for (const [square, letter] of Object.entries(move.tiles))
      this.pending.push({ square: Number(square), letter, slot: this.#freeSlot(kindOf(letter)) });
    this.cursor.movePast(this.pending.at(-1).square);
    await this.check();
  }

  /** Ask what the tiles make. An empty board is sent too, if the server has a word to forget. */
  async check() {
    this.#verdict = null;
    this.#draw();
    const asks = this.pending.length || (this.session.state.clock && this.#serverHasWord);
    this.#serverHasWord = true;
    try {
      const answer = asks ? await this.session.ask("preview", { sketch: { tiles: this.#tiles() } }) : {};
      this.#verdict = this.pending.length ? { ...answer, refusal: answer.plainly } : {};
      this.#serverHasWord = this.pending.length > 0;
    } finally {
      this.#draw();
      this.onchange();
    }
  }

  /** The server's answer about the tiles as they are now. If the last request for it failed, it is made again. */
  async verdict() {
    if (!this.#verdict) await this.check();
    return this.preview;
  }

  #refuse(letter, reason) {
    this.#unplaced ??= { letters: "", reason };
    this.#unplaced.letters += letter;
    this.#draw();
    this.onchange();
    this.table.say(this.preview.refusal, true);
  }

  /** A tile that is already on the square goes to where this one came from. */
  async #put(slot, square, typed) {
    if (square === null) return this.table.say("That is the edge of the board.", true);
    const [moved, displaced] = [this.pending.find((placed) => placed.slot === slot), this.on(square)];
    const named = async () => (typed ?? (await pickLetter("The blank stands for"))).toLowerCase();
    const letter = moved?.letter ?? (slot.kind === "?" ? await named() : slot.kind);
    if (!letter) return this.#draw();
    this.pending = this.pending.filter((placed) => placed !== moved && placed !== displaced);
    if (moved && displaced && moved !== displaced) this.pending.push({ ...displaced, square: moved.square });
    this.pending.push({ square, letter, slot });
    [this.held, this.#unplaced] = [null, null];
    if (!this.cursor.aimed) this.cursor.alignWith(this.pending.map((placed) => placed.square));
    this.cursor.movePast(square);
    this.#verdict = null;
    this.#draw();
    this.session.act(() => this.verdict()); // letters that are already waiting go first, and share one request
  }

  #freeSlot(kind) {
    return this.rack.slots.find((slot) => slot.kind === kind && !this.isUsed(slot));
  }

  #tiles() {
    return Object.fromEntries(this.pending.map(({ square, letter }) => [square, letter]));
  }

  #draw() {
    const { move, rival, improves } = this.preview;
    this.board.mark(this.#tiles(), !move ? "pending" : rival && !improves ? "contested" : "legal");
    this.cursor.draw();
    this.rack.mark(
      this.pending.map((placed) => placed.slot),
      this.held,
    );
  }
}
