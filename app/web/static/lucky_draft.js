// The cards that a person has set out for a LUCKY move. Whether it is legal is for the server to say.

import { isLower } from "./letters.js";
import { cardsOf } from "./pieces.js";

export const TOP = "top";

export class Draft {
  /** In order. Each has its `meaning` in notation and its `source`: a slot of the hand, or TOP. One may be a `laid` word. */
  items = [];
  addsBefore = false;
  #history = [];

  /** `sources` is a list of [source, letter], and the first that fits a typed letter is used. */
  constructor(sources, isWild) {
    Object.assign(this, { sources: new Map(sources), isWild });
  }

  get laid() {
    return this.items.find((item) => "laid" in item);
  }

  get word() {
    return this.items.map((item) => item.meaning).join("");
  }

  /** The letter of the one card from the hand, if that is all there is. */
  get loneCard() {
    const [only] = this.items;
    return this.items.length === 1 && typeof only.source === "number" ? this.sources.get(only.source) : null;
  }

  itemFrom(source) {
    return this.items.find((item) => item.source === source);
  }

  add(item) {
    this.items.splice(this.laid && this.addsBefore ? this.items.indexOf(this.laid) : this.items.length, 0, item);
    this.#history.push(item);
  }

  remove(item) {
    this.items = this.items.filter((other) => other !== item);
    this.#history = this.#history.filter((other) => other !== item);
  }

  undo() {
    const last = this.#history.at(-1);
    if (last?.meaning === "(QU)") last.meaning = "Q";
    else this.remove(last);
  }

  /** Take up a laid word to extend, in place of any other, or put it down again. */
  toggleLaid(place, text) {
    const old = this.laid;
    this.remove(old);
    this.addsBefore = false;
    if (old?.laid !== place) this.add({ laid: place, meaning: text });
  }

  /** Add the card that best stands for a letter, and return whether there was one. A U after a Q makes it QU. */
  type(letter, wantsWild) {
    const last = this.#history.at(-1);
    if (letter === "U" && !wantsWild && last?.meaning === "Q") return Boolean((last.meaning = "(QU)"));
    const [natural, wild] = [this.#natural(letter), this.#wild(letter)];
    const item = wantsWild ? (wild ?? natural) : (natural ?? wild);
    if (item) this.add(item);
    return Boolean(item);
  }

  /** Set out a word in notation. Where it extends the laid word `old`, that stays whole. */
  spell(text, old, place) {
    const [cards, inner] = [cardsOf(text), cardsOf(old)];
    const start = old ? cards.findIndex((_, from) => cards.slice(from, from + inner.length).join("") === old) : -1;
    cards.forEach((meaning, position) => {
      if (position === start) this.add({ laid: place, meaning: old });
      if (position >= start && position < start + inner.length) return;
      this.add(
        isLower(meaning)
          ? this.#wild(meaning.toUpperCase())
          : { ...this.#natural(meaning === "(QU)" ? "Q" : meaning), meaning },
      );
    });
  }

  #free(fits) {
    return [...this.sources].find(([source, letter]) => fits(letter, source) && !this.itemFrom(source))?.[0];
  }

  #natural(letter) {
    const source = this.#free((held) => held === letter && !this.isWild(held));
    return source === undefined ? null : { source, meaning: letter };
  }

  #wild(letter) {
    const source =
      this.#free((held, from) => this.isWild(held) && (held === letter || from === TOP)) ?? this.#free(this.isWild);
    return source === undefined ? null : { source, meaning: letter.toLowerCase() };
  }
}
