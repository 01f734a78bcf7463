// LUCKY's table: the other seats, the stock and the pile, and one seat's words and hand.

import { animate, el, fill, set } from "./dom.js";
import { badge, card, cardsOf, seatColour, word } from "./pieces.js";
import { counted } from "./wording.js";

const MOST_BACKS = 14;

export const seatDetail = (view, seat) => counted(view.hand_sizes[seat], "card");

export function moveText(move) {
  const texts = {
    draw: "draws",
    take: ["takes the pile with ", word(move.word)],
    lay: ["lays ", word(move.word)],
    extend: [word(move.old), " becomes ", word(move.word)],
    discard: ["discards ", word(move.word)],
  };
  return texts[move.kind] ?? "forfeits";
}

/** What a seat gains beyond the move's own points is the end of a round. */
export function logOf({ moves: [move], gains }) {
  const settled = gains.map((gain, seat) => ({ seats: [seat], gain: gain - (seat === move.seat ? move.points : 0) }));
  const endings = settled
    .filter(({ gain }) => gain)
    .map((entry) => ({ ...entry, text: entry.gain > 0 ? "goes out" : "has cards left" }));
  return [{ seats: [move.seat], text: moveText(move), gain: move.points }, ...endings];
}

export class Board {
  constructor(rules, names) {
    Object.assign(this, { rules, names });
    this.rivals = el("div.rivals");
    this.stock = el("button.stack.stock", { tabindex: -1 });
    this.top = el("button.stack.top.piece", { tabindex: -1 });
    this.buried = el("div.buried");
    this.pile = el("div.pile", this.top, this.buried);
    this.words = el("div.laid");
    this.own = el("section.seat.own");
    this.hand = el("div.hand", { role: "group", "aria-label": "Hand" });
    this.felt = el("div.felt", this.rivals, el("div.middle", this.stock, this.pile), this.own);
    this.node = el("div.lucky-board", this.felt, this.hand);
  }

  isWild(letter) {
    return this.rules.wilds.includes(letter);
  }

  card(letter) {
    return card(letter, this.isWild(letter));
  }

  show(frame, before) {
    const { view, moves } = frame;
    const others = [...this.names.keys()].filter((seat) => seat !== view.seat);
    fill(
      this.rivals,
      others.map((seat) => this.#rival(frame, seat)),
    );
    this.#showMiddle(view);
    fill(
      this.words,
      view.words[view.seat].map((text) => this.#laidWord(text, "button")),
    );
    const round = this.rules.rounds > 1 && el("small", `Round ${view.round + 1} of ${this.rules.rounds}`);
    fill(
      this.#seat(this.own, view, view.seat),
      el("h3", badge(this.names[view.seat], view.seat), el("span", this.names[view.seat]), round),
      this.words,
    );
    this.held = [...view.hand].sort((one, other) => this.isWild(one) - this.isWild(other));
    fill(
      this.hand,
      this.held.map((letter) =>
        el(
          "button.piece",
          { tabindex: -1, "aria-label": this.isWild(letter) ? `${letter}, wild` : letter },
          this.card(letter),
        ),
      ),
    );
    this.hand.classList.toggle("crowded", this.held.length > 20);
    if (before) this.#animate(moves[0], before.view);
  }

  foreshadow() {
    return 0;
  }

  #seat(node, view, seat) {
    node.classList.toggle("moving", view.mover === seat && !view.over);
    return set(node, { "--seat": seatColour(seat), "data-seat": seat });
  }

  /** Cards that were picked up with the pile are known to all. A spectator sees the whole hand. */
  #rival({ view, hands }, seat) {
    const shown = hands?.[seat] ?? view.known[seat];
    const hidden = view.hand_sizes[seat] - shown.length;
    const backs = Array.from({ length: Math.min(hidden, MOST_BACKS) }, () => el("span.card.back"));
    const label = `${counted(view.hand_sizes[seat], "card")}${shown ? `, with ${[...shown].join(" ")}` : ""}`;
    const held = el(
      "span.held",
      { role: "img", "aria-label": label },
      [...shown].map((letter) => this.card(letter)),
      backs,
      hidden > MOST_BACKS && el("small", `+${hidden - MOST_BACKS}`),
    );
    const heading = el("h3", badge(this.names[seat], seat), el("span", this.names[seat]), held);
    return this.#seat(
      el(
        "section.seat",
        heading,
        el(
          "div.laid",
          view.words[seat].map((text) => this.#laidWord(text, "span")),
        ),
      ),
      view,
      seat,
    );
  }

  #laidWord(text, tag) {
    return el(
      `${tag}.laid-word.piece`,
      { tabindex: tag === "button" ? -1 : null, "data-word": text },
      cardsOf(text).map((one) => card(one)),
    );
  }

  #showMiddle({ pile, frozen, stock_size: stock }) {
    const top = pile.at(-1);
    fill(this.stock, el(stock ? "span.card.back" : "span.card.none"), el("small", `Stock ${stock}`));
    fill(
      this.top,
      top ? this.card(top) : el("span.card.none"),
      el("small", frozen ? "❄ Frozen" : `Pile ${pile.length}`),
    );
    set(this.top, {
      "aria-label": top ? `The ${frozen ? "frozen " : ""}pile’s top card, ${top}` : "The pile is empty",
    });
    fill(
      this.buried,
      [...pile.slice(0, -1)].reverse().map((letter) => this.card(letter)),
    );
    this.pile.classList.toggle("frozen", frozen);
  }

  #animate(move, before) {
    const enter = (node, delay = 0) =>
      node && animate(node, { translate: ["0 -18px", "0 0"], opacity: [0, 1] }, { duration: 280, delay });
    if (move.kind === "discard") enter(this.top.firstChild);
    const laid = [...this.felt.querySelectorAll(`[data-seat="${move.seat}"] .laid-word`)].findLast(
      (node) => node.dataset.word === move.word,
    );
    [...(laid?.children ?? [])].forEach((node, place) => enter(node, 40 * place));
    const had = [...before.hand];
    this.held.forEach((letter, slot) => {
      if (had.includes(letter)) had.splice(had.indexOf(letter), 1);
      else enter(this.hand.children[slot]) && this.hand.children[slot].classList.add("new");
    });
  }
}
