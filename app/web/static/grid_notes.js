// The two lines above Unscrabbled's grid: how the person stands, or what a bot is building.

import { el } from "./dom.js";
import { seatColour, word } from "./pieces.js";
import { counted, points, signed } from "./wording.js";

const MOST_PIPS = 12;

export const moveText = (move) => (move.word ? word(move.word) : "forfeits");

/** The person's turns and words, and in the duel what their rivals have played since their last move. */
export function standing(frames, names, rules) {
  const { view } = frames.at(-1);
  const [left, most] = [view.turns[view.seat], Math.max(rules.turns, view.turns[view.seat])];
  const pips = Array.from({ length: most > MOST_PIPS ? 0 : most }, (_, place) => el(place < left ? "i.on" : "i"));
  const number = view.words[view.seat] + !view.finished[view.seat];
  const words = `Word ${number}${rules.max_words ? ` of ${rules.max_words}` : ""}`;
  return [
    el("div.turns", el("span.pips", pips), el("b", `${counted(left, "turn")} left`), el("span", words)),
    !rules.simultaneous && lastWords(frames, names, view.seat),
  ];
}

function lastWords(frames, names, seat) {
  const moves = frames.flatMap((frame) => frame.moves);
  const recent = moves.slice(-names.length).filter((move) => move.seat !== seat);
  const latest = recent.filter((move) => move === recent.findLast((other) => other.seat === move.seat));
  const entry = (move) =>
    el(
      "span",
      { "--seat": seatColour(move.seat), title: names[move.seat] },
      el(latest.length > 1 ? "span.unseen" : "span", `${names[move.seat]}${move.word ? " played" : ""} `),
      moveText(move),
      move.word && ` ${signed(move.points)}`,
    );
  return el("p.last-words", { role: "status" }, latest.map(entry));
}

/** A prospect with its cells as numbers, since the server names them as in "c4". */
export function planOf({ word, points, path, keeps, digs, waits_for: awaited }, size) {
  const cellOf = (name) => (name[1] - 1) * size + "abcdefgh".indexOf(name[0]);
  return {
    word,
    points,
    keeps: keeps.map(cellOf),
    digs: digs.flatMap((gap) => gap.among.map(cellOf)),
    toDig: digs.reduce((sum, gap) => sum + gap.count, 0),
    awaited: awaited.map(({ letter, cell }) => ({ letter, place: path.indexOf(cell), column: cellOf(cell) % size })),
  };
}

/** The plan in words. Each phrase has the look of its tiles on the grid, so the line is their key too. */
export function planNote(plan, name) {
  const isAwaited = (place) => plan.awaited.some((each) => each.place === place);
  const letters = [...plan.word].map((letter, place) => (isAwaited(place) ? el("i", letter) : letter));
  const subject = name ? `${name} is building` : "Building";
  return el(
    "div.plan",
    el("p", el("span.builder", `${subject} `), el("b.word", letters), ` ${signed(plan.points)}`),
    el(
      "p.needs",
      el("span.keeps", `keeps ${points(plan.keeps.length)}`),
      plan.toDig > 0 && el("span.digs", `digs ${points(plan.toDig)} more`),
      plan.awaited.length > 0 && el("span.awaits", `waits for ${plan.awaited.map((each) => each.letter).join(" ")}`),
      !plan.toDig && !plan.awaited.length && el("span", "in place after this move"),
    ),
  );
}

/** For a move that has no prospect. Only a bot that is playing now gives its reasons, and a record has none. */
export function planlessNote(move, name) {
  if (!move.why) return el("p.planless", `Next to play: ${name}`);
  const never = move.why.unit === "points"; // such a bot goes by this move's points alone
  const outlook = never ? " without planning ahead. Expert does plan." : ", and has no long word planned after it.";
  return el("p.planless", `${name} plays `, word(move.word), outlook);
}

/** What a word earns, and what it does to the turns and the grid. `doublings` counts its double-word tiles. */
export function worth({ points: score, turns, blasted }, doublings) {
  const cost =
    turns > 0 ? `earns ${turns > 1 ? `${turns} turns` : "a turn"}` : turns ? "costs a turn" : "costs no turn";
  const extras = [doublings > 0 && `word ×${points(2 ** doublings)}`, blasted.length > 0 && `blasts ${blasted.length}`];
  return [
    extras.some(Boolean) &&
      el(
        "span.extras",
        extras.map((extra) => extra && el("span", extra)),
      ),
    el("span.worth", el("b", signed(score)), el("small", cost)),
  ];
}
