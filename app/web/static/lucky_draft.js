// The cards that a person has set out for a LUCKY move. Whether it is legal is for the server to say.

import { isLower } from "./letters.js";
import { cardsOf } from "./pieces.js";

export const TOP = "top";
export const QU = "(QU)";

/** Whether the game has a natural Q, and a U for it to take along. */
export const hasQu = ({ letters, cards, wilds }) => letters.includes("U") && cards.Q > 0 && !wilds.includes("Q");

export class Draft {
  /**
   * In order, each with its `meaning` in notation. A card has its `source`, which is a slot of the hand or TOP, and is
   * `named` by its printed letter if the person asked for that very card. One item may be a `laid` word. What was typed
   * but is not there to be played stays in the word, and `missing` says why, so that no shorter word is played instead.
   */
  items = [];
  addsBefore = false;
  #history = [];

  /** `held` is the hand, slot by slot. */
  constructor(rules, view, held) {
    const top = !view.drawn && view.pile ? [[TOP, view.pile.at(-1)]] : [];
    Object.assign(this, { rules, view, sources: new Map([...top, ...held.entries()]) });
  }

  get laid() {
    return this.items.find((item) => "laid" in item);
  }

  get word() {
    return this.items.map((item) => item.meaning).join("");
  }

  get notation() {
    const verb = this.laid ? `extend ${this.laid.meaning}` : this.view.drawn ? "lay" : "take";
    return `${verb} ${this.word}`;
  }

  get missing() {
    return this.items.find((item) => item.missing)?.missing;
  }

  /** The card to discard, if the person has named just one. */
  get loneCard() {
    const [only, more] = this.items;
    return this.view.drawn && only?.named && !more && only.named === this.printed(only) ? only.named : null;
  }

  /** A wild that was asked for, and that the rules replace with another. */
  get replaced() {
    return this.items.find((item) => item.named && item.named !== this.printed(item));
  }

  printed(item) {
    return this.sources.get(item.source);
  }

  isWild(letter) {
    return this.rules.wilds.includes(letter);
  }

  itemFrom(source) {
    return this.items.find((item) => item.source === source);
  }

  add(item, place = this.#nextPlace) {
    this.items.splice(place, 0, item);
    this.#history.push(item);
    this.#spendAsTheRulesDo();
  }

  /** Put an item ahead of the one that is now at `place`. */
  move(item, place) {
    const others = (items) => items.filter((other) => other !== item);
    this.items = [...others(this.items.slice(0, place)), item, ...others(this.items.slice(place))];
  }

  remove(item) {
    this.items = this.items.filter((other) => other !== item);
    this.#history = this.#history.filter((other) => other !== item);
    this.#spendAsTheRulesDo();
  }

  undo() {
    const last = this.#history.at(-1);
    if (last?.meaning === QU) last.meaning = "Q";
    else this.remove(last);
  }

  /** Take up a laid word to extend, in place of any other, or put it down again. */
  toggleLaid(place) {
    const [old, text] = [this.laid, this.view.words[this.view.seat][place]];
    if (!text) return this.add({ meaning: "?", missing: `You have no word number ${place + 1} to extend.` });
    this.remove(old);
    this.addsBefore = false;
    if (old?.laid !== place) this.add({ laid: place, meaning: text });
  }

  /** Add the card that best stands for a letter. A U after a Q makes it QU. */
  type(letter, wantsWild = false) {
    const previous = this.items[this.#nextPlace - 1];
    if (!this.rules.letters.includes(letter)) {
      this.add({ meaning: letter, missing: `${letter} is not a letter in this game.` });
    } else if (letter === "U" && !wantsWild && previous?.meaning === "Q" && !previous.missing) {
      previous.meaning = QU;
    } else {
      const [natural, wild] = [this.#natural(letter), this.#wild(letter)];
      const item = wantsWild ? (wild ?? natural) : (natural ?? wild);
      this.add(item ?? { meaning: letter, missing: this.#lacks(letter) });
    }
  }

  /** Set out a legal move, as the server describes it. */
  spell({ kind, word, old }) {
    if (kind === "discard") return this.type(word);
    const [cards, inner] = [cardsOf(word), cardsOf(old)];
    const start = old ? cards.findIndex((_, from) => cards.slice(from, from + inner.length).join("") === old) : -1;
    cards.forEach((meaning, position) => {
      if (position === start) this.add({ laid: this.view.words[this.view.seat].indexOf(old), meaning: old });
      if (position >= start && position < start + inner.length) return;
      const letter = meaning === QU ? "Q" : meaning.toUpperCase();
      this.add({ source: (isLower(meaning) ? this.#wild(letter) : this.#natural(letter)).source, meaning });
    });
  }

  get #nextPlace() {
    return this.laid && this.addsBefore ? this.items.indexOf(this.laid) : this.items.length;
  }

  #lacks(letter) {
    const other = [...this.sources.values()].includes(letter) ? "other " : "";
    return `You have no ${other}${letter}${this.rules.wilds ? ", and no wild to stand for it" : ""}.`;
  }

  #free(fits) {
    return [...this.sources].find(([source, letter]) => fits(letter) && !this.itemFrom(source))?.[0];
  }

  #natural(letter) {
    const source = this.#free((held) => held === letter && !this.isWild(held));
    return source === undefined ? null : { source, meaning: letter, named: letter };
  }

  #wild(letter) {
    const own = this.#free((held) => held === letter && this.isWild(held));
    const source = own ?? this.#free((held) => this.isWild(held));
    return source === undefined ? null : { source, meaning: letter.toLowerCase(), named: source === own && letter };
  }

  /**
   * A move cannot say which cards it spends. The rules take the pile's top card first, and then the hand's wilds in
   * alphabetical order, so the items are given those cards. A lone card is left alone, since it may be the discard.
   */
  #spendAsTheRulesDo() {
    if (this.view.drawn && this.items.length === 1) return;
    const cards = this.items.filter((item) => "source" in item);
    const isWild = (item) => this.isWild(this.printed(item));
    if (this.sources.has(TOP) && !this.itemFrom(TOP)) {
      const top = this.sources.get(TOP);
      const standIn = cards.find((item) => (this.isWild(top) ? isWild(item) : this.printed(item) === top));
      if (standIn) standIn.source = TOP;
    }
    const wilds = cards.filter((item) => item.source !== TOP && isWild(item));
    const due = [...this.view.hand].filter((letter) => this.isWild(letter)).slice(0, wilds.length);
    const early = [];
    for (const item of wilds) {
      if (due.includes(this.printed(item))) due.splice(due.indexOf(this.printed(item)), 1);
      else early.push(item);
    }
    early.forEach((item) => delete item.source);
    early.forEach((item, place) => (item.source = this.#free((held) => held === due[place])));
  }
}
