// LUCKY's table: the other seats, the stock and the pile, and one seat's words and hand.

import { animate, el, fill, set } from "./dom.js";
import { Draft, TOP } from "./lucky_draft.js";
import { fillTray, Hand } from "./lucky_hand.js";
import { roundSummary } from "./lucky_summary.js";
import { endingOf, lastTurns, turnText } from "./lucky_wording.js";
import { badge, card, cardsOf, seatColour } from "./pieces.js";
import { counted } from "./wording.js";

export { breakdown } from "./lucky_summary.js";
export { logOf, moveText, seatDetail } from "./lucky_wording.js";

const MOST_BACKS = 14;
/** The scales at which the table is tried until it fits. Where it is tight, a rival's words keep to one line. */
const FITS = [
  ...[1, 0.9, 0.8, 0.7].map((scale) => ({ scale, tight: false })),
  ...[0.9, 0.8, 0.7, 0.62, 0.55].map((scale) => ({ scale, tight: true })),
];

export class Board {
  /** While a round's summary is up, a promise of its going. */
  reading = null;
  #closeSummary = () => {};

  constructor(rules, names) {
    Object.assign(this, { rules, names, hand: new Hand(rules.wilds) });
    this.rivals = el("div.rivals");
    this.round = el("small.round");
    this.stock = el("button.stack.stock.once", { tabindex: -1 });
    this.top = el("button.stack.top.piece.once", { tabindex: -1 });
    this.buried = el("div.buried");
    this.pile = el("div.pile", this.top, this.buried);
    this.words = el("div.laid");
    this.own = el("section.seat.own");
    this.felt = el("div.felt", this.rivals, el("div.middle", this.round, this.stock, this.pile), this.own);
    this.node = el("div.lucky-board", this.felt);
    this.tray = el("div.tray", { tabindex: -1, role: "group", "aria-label": "The move" });
    this.dock = el("div.lucky-dock", this.tray, this.hand.node);
    new ResizeObserver(() => this.#fit()).observe(this.node);
  }

  card(letter) {
    return card(letter, this.rules.wilds.includes(letter));
  }

  show(frame, before) {
    this.#closeSummary();
    this.frame = frame;
    this.#draw(frame);
    if (before) this.#animate(frame.moves[0], before.view);
  }

  foreshadow() {
    return 0;
  }

  /** Add what needs the earlier frames: each rival's last turn and, if it `stops` there, a round's summary. */
  annotate(frames, step, _side, stops = true) {
    const [frame, ending] = [frames[step], endingOf(frames[step])];
    const dealtAgain = ending && frame.view.round !== ending.table.round;
    if (dealtAgain && !stops) return;
    if (dealtAgain) this.#draw(lastTable(frames[step - 1], frame));
    for (const [seat, moves] of lastTurns(frames, step)) {
      this.rivals.querySelector(`[data-seat="${seat}"] .last-turn`)?.replaceChildren(el("span", turnText(moves)));
    }
    this.#fit();
    if (!ending || !stops) return;
    const summary = roundSummary(frame, this.names, this.rules, () => this.dismiss());
    const { promise, resolve } = Promise.withResolvers();
    this.node.append(summary);
    this.reading = promise;
    this.#closeSummary = () => {
      summary.remove();
      this.reading = null;
      resolve();
    };
  }

  /** Put the summary away, and show the next deal if there is one. */
  dismiss() {
    if (!this.reading) return;
    this.#closeSummary();
    if (this.frame.view.round !== endingOf(this.frame).table.round) this.#draw(this.frame);
  }

  newDraft() {
    return new Draft(this.rules, this.frame.view, this.hand.held);
  }

  /** Set a draft out in the tray, and dim the cards and the word that it uses. */
  showDraft(draft, move, edit) {
    this.hand.mark((slot) => Boolean(draft.itemFrom(slot)));
    [...this.words.children].forEach((node, place) => set(node, { "aria-pressed": draft.laid?.laid === place }));
    set(this.top, { "aria-pressed": Boolean(draft.itemFrom(TOP)) });
    this.stock.classList.toggle("suggested", move?.kind === "draw");
    fillTray(this.tray, draft, move, edit);
  }

  /** Show a move that the seat whose hand is on view could make. */
  suggest([move]) {
    if (move?.seat !== this.frame.view.seat) return;
    this.dismiss();
    const draft = this.newDraft();
    draft.spell(move);
    this.showDraft(draft, move);
    this.tray.querySelectorAll("button").forEach((node) => set(node, { tabindex: -1 }));
    const verbs = { draw: "Draw from the stock", take: "Take the pile", lay: "Lay", extend: "Extend" };
    this.tray.prepend(el("b.verb", verbs[move.kind] ?? "Discard"));
  }

  #draw(frame) {
    const { view } = frame;
    const others = [...this.names.keys()].filter((seat) => seat !== view.seat);
    fill(
      this.rivals,
      others.map((seat) => this.#rival(frame, seat)),
    );
    this.#showMiddle(view);
    fill(
      this.words,
      view.words[view.seat].map((text) => laidWord(text, "button")),
    );
    fill(this.#seat(this.own, view, view.seat), this.#heading(view.seat), this.words);
    this.hand.show(view.hand);
    fill(this.tray);
    this.#fit();
  }

  #fit() {
    for (const { scale, tight } of FITS) {
      set(this.felt, { "--fit": scale, "data-tight": tight });
      if (this.felt.scrollHeight <= this.felt.clientHeight) return;
    }
  }

  #seat(node, view, seat) {
    node.classList.toggle("moving", view.mover === seat && !view.over);
    return set(node, { "--seat": seatColour(seat), "data-seat": seat });
  }

  #heading(seat) {
    return el("h3", badge(this.names[seat], seat), el("span", this.names[seat]));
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
    const words = view.words[seat].map((text) => laidWord(text, "span"));
    const spread = el("div.spread", el("div.laid", words), held);
    return this.#seat(el("section.seat", this.#heading(seat), el("p.last-turn"), spread), view, seat);
  }

  #showMiddle({ pile, frozen, round, stock_size: stock }) {
    const top = pile.at(-1);
    fill(this.round, this.rules.rounds > 1 && `Round ${round + 1} of ${this.rules.rounds}`);
    fill(this.stock, el(stock ? "span.card.back" : "span.card.none"), el("small", `Stock ${stock}`));
    fill(
      this.top,
      top ? this.card(top) : el("span.card.none"),
      el("small", frozen ? "❄ Frozen" : `Pile ${pile.length}`),
    );
    set(this.top, {
      "aria-label": top ? `The ${frozen ? "frozen " : ""}pile’s top card, ${top}` : "The pile is empty",
      "aria-pressed": null,
    });
    fill(
      this.buried,
      [...pile.slice(0, -1)].reverse().map((letter) => this.card(letter)),
    );
    this.pile.classList.toggle("frozen", frozen);
    this.stock.classList.remove("suggested");
  }

  #animate(move, before) {
    const enter = (node, delay = 0) =>
      node && animate(node, { translate: ["0 -18px", "0 0"], opacity: [0, 1] }, { duration: 280, delay });
    if (move.kind === "discard") enter(this.top.firstChild);
    const laid = [...this.felt.querySelectorAll(`[data-seat="${move.seat}"] .laid-word`)].findLast(
      (node) => node.dataset.word === move.word,
    );
    [...(laid?.children ?? [])].forEach((node, place) => enter(node, 40 * place));
    const { held, slots } = this.hand;
    const count = (letters, letter) => [...letters].filter((other) => other === letter).length;
    // A new card counts as the first of its kind, since that is the one that a stack shows.
    const isNew = (letter, slot) => slot - held.indexOf(letter) < count(held, letter) - count(before.hand, letter);
    slots.filter((_, slot) => isNew(held[slot], slot)).forEach((node) => enter(node) && node.classList.add("new"));
  }
}

function laidWord(text, tag) {
  return el(
    `${tag}.laid-word.piece`,
    { tabindex: tag === "button" ? -1 : null, "data-word": text },
    cardsOf(text).map((one) => card(one)),
  );
}

/** The table as a round left it. The frame of its last discard already holds the next deal. */
function lastTable({ view, hands }, frame) {
  const [{ seat: mover }, { table }] = [frame.moves[0], endingOf(frame)];
  const left = (hand, seat) => (seat === mover ? hand.replace(table.pile.at(-1), "") : hand);
  return { view: { ...view, ...table, hand: left(view.hand, view.seat), over: true }, hands: hands?.map(left) };
}
