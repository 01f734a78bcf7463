// LUCKY's moves in words: for hints, for the log, and for what each seat did on its last turn.

import { word } from "./pieces.js";
import { counted } from "./wording.js";

export const seatDetail = (view, seat) => counted(view.hand_sizes[seat], "card");

/** How the round ended, if it ended with this frame's move. */
export const endingOf = (frame) => frame.moves[0]?.ending;

export function moveText(move) {
  const texts = {
    draw: "draws",
    take: ["takes the pile with ", word(move.word)],
    lay: ["lays ", word(move.word)],
    extend: ["extends ", word(move.old), " to ", word(move.word)],
    discard: ["discards ", word(move.word)],
  };
  return texts[move.kind] ?? "forfeits";
}

export function causeText({ cause, table }, names) {
  if (cause === "out") return `${names[table.hand_sizes.indexOf(0)]} went out.`;
  return cause === "stock" ? "The stock ran out." : "The limit on turns was reached.";
}

export function logOf(frame) {
  const [[move], ending] = [frame.moves, endingOf(frame)];
  const played = { seats: [move.seat], text: moveText(move), gain: move.points };
  if (!ending) return [played];
  const settled = ending.table.hand_sizes.map((left, seat) => ({
    seats: [seat],
    text: left ? `has ${counted(left, "card")} left` : "goes out",
    gain: ending.earned[seat].bonus + ending.earned[seat].cards_left,
  }));
  const cause = ending.cause !== "out" && { seats: [], text: causeText(ending) };
  const next = !(frame.view.over || frame.view.truncated) && {
    seats: [],
    text: `Round ${frame.view.round + 1} begins.`,
  };
  const outFirst = settled.toSorted((one, other) => other.seats.includes(move.seat) - one.seats.includes(move.seat));
  return [played, cause, ...(ending.cause === "limit" ? [] : outFirst), next].filter(Boolean);
}

/** Each seat's latest turn in the round that is on the table at `step`, as a map from the seat to its moves. */
export function lastTurns(frames, step) {
  const turns = new Map();
  for (let at = step; at > 0 && (at === step || !endingOf(frames[at])); at--) {
    const [move] = frames[at].moves;
    if (turns.has(move.seat) && frames[at + 1].moves[0].seat !== move.seat) break;
    turns.set(move.seat, [move, ...(turns.get(move.seat) ?? [])]);
  }
  return turns;
}

/** A whole turn in one short line. The draw goes without saying once something has followed it. */
export function turnText(moves) {
  const told = moves.filter((move) => move.kind !== "draw" || moves.length === 1);
  const isWord = (move) => ["lay", "extend"].includes(move?.kind);
  return told.map((move, place) => [
    place > 0 && ", ",
    isWord(move) ? [!isWord(told[place - 1]) && "plays ", word(move.word)] : moveText(move),
  ]);
}
