// The word that the person is making in Unscrabbled. It holds all that they traced or typed, even what leads nowhere,
// so that a word with a letter left out is never played.

import { alphabet } from "./letters.js";

const DEAD_END = { next: [] };
/** No word list has a longer word, and the server takes no longer draft. */
const LONGEST_WORD = 32;

export class Draft {
  /** The tiles chosen, in order. They need not touch, and a drag may cross one twice. */
  path = [];
  /** The letters typed after those tiles, for which no tiles have been found. */
  loose = "";
  /** The server's preview of the path, or null while there is none for the draft as it stands. */
  verdict = null;
  /** How many paths spell the letters that were last typed. */
  ways = 0;
  /** The verdicts on this grid so far, by path. */
  #verdicts = new Map();

  constructor(session, board) {
    Object.assign(this, { session, board });
  }

  get text() {
    return this.path.map((cell) => this.board.letters[cell]).join("") + this.loose;
  }

  get move() {
    return this.verdict?.move;
  }

  /** Whether no word starts this way. */
  get dead() {
    return Boolean(this.verdict) && !this.move && !this.verdict.next.length;
  }

  /** Why the path cannot be followed, if it cannot, as a clause. */
  get flaw() {
    const { path, board } = this;
    for (const [place, cell] of path.entries()) {
      if (path.indexOf(cell) < place) return `the same ${board.letters[cell]} is used twice`;
      if (place && !board.touching(path[place - 1], cell))
        return `${board.letters[cell]} does not touch ${board.letters[path[place - 1]]}`;
    }
    return null;
  }

  set(path, loose = "") {
    Object.assign(this, { path, loose, verdict: null, ways: 0 });
  }

  /** Start on a new grid. Letters `typedAhead` of the turn are kept, since the rest of their word may follow. */
  renew(typedAhead) {
    this.#verdicts.clear();
    this.set([], typedAhead ? this.loose : "");
  }

  /** Find tiles for the typed letters, and get the verdict. If a request fails, the draft is whole but has none. */
  async judge() {
    if (this.loose) await this.#placeLetters();
    this.verdict = this.loose ? DEAD_END : await this.#verdictOn(this.path);
  }

  /** The paths that spell these letters and can become a word. */
  async pathsOf(letters) {
    if (letters.length > LONGEST_WORD || ![...letters].every((letter) => alphabet.includes(letter))) return [];
    return (await this.session.ask("preview", { sketch: { letters } })).paths;
  }

  /** Say why the draft cannot be played. */
  async refusal() {
    const [word, shortest] = [this.text, this.board.rules.min_letters];
    if (word.length < shortest) return `${word} is too short. A word needs ${shortest} letters or more.`;
    const { known } = await this.session.ask("preview", { sketch: { move: word } });
    if (!known) return `${word} is not in the word list.`;
    return this.loose ? `${word} is not on the grid.` : `${word} cannot be played that way: ${this.flaw}.`;
  }

  /** Take up letters one by one, on the tiles already chosen if that is possible. */
  async #placeLetters() {
    while (this.loose) {
      const paths = await this.pathsOf(this.text.slice(0, this.path.length + 1));
      if (!paths.length) return;
      const onward = paths.find((other) => this.path.every((cell, place) => other[place] === cell));
      Object.assign(this, { path: onward ?? paths[0], loose: this.loose.slice(1), ways: paths.length });
    }
  }

  async #verdictOn(path) {
    const [key, before] = [path.join(), this.#verdicts.get(path.slice(0, -1).join())];
    if (!this.#verdicts.has(key)) {
      const strays = path.length > LONGEST_WORD || (before && !before.next.includes(path.at(-1)));
      this.#verdicts.set(key, strays ? DEAD_END : await this.session.ask("preview", { sketch: { path } }));
    }
    return this.#verdicts.get(key);
  }
}
