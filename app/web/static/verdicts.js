// What a row of the review says of a turn: whether the person and the adviser agreed, and what the difference cost.

import { counted, points } from "./wording.js";

const percent = (chance) => `${Math.round(chance * 100)}%`;

/** For each unit: the least loss that is more than the search's noise, and how a loss is told in short and in full. */
const UNITS = {
  points: {
    least: () => 0.5,
    short: (loss) => `${counted(loss, "point")} less`,
    full: ({ yours, advised }, adviser) =>
      `You were paid ${points(yours)}. ${adviser} would have been paid ${points(advised)}.`,
  },
  final_score: {
    least: ({ advised }) => Math.max(0.03 * advised, 1),
    short: (loss) => `about ${points(Math.round(loss))} less in the end`,
    full: ({ yours, advised }, adviser) =>
      `${adviser} expects a final ${points(Math.round(advised))} after its move, and ${points(Math.round(yours))} after yours.`,
  },
  wins: {
    least: () => 0.04,
    short: (_, { yours, advised }) => `chance of winning ${percent(advised)} → ${percent(yours)}`,
    full: ({ yours, advised }, adviser) =>
      `${adviser} expects to win ${percent(advised)} of games after its move, and ${percent(yours)} after yours.`,
  },
};

export function lossOf({ worth }) {
  const loss = worth.advised - worth.yours;
  return loss >= UNITS[worth.unit].least(worth) ? loss : 0;
}

export const shortLoss = (row) => UNITS[row.worth.unit].short(lossOf(row), row.worth);
export const fullLoss = (row, adviser) => UNITS[row.worth.unit].full(row.worth, adviser);

/** How both sides played the same, if they did. One word for one score agrees, wherever its letters came from. */
export function agreement({ yours, advised }, family) {
  const alike = (key) => String(yours.map(key).sort()) === String(advised.map(key).sort());
  const wording = ({ move, word, kind, points }) =>
    word ? [kind, word.replace(/[()]/g, "").toUpperCase(), points] : move;
  if (alike(({ move }) => move)) return "The same";
  if (!alike(wording)) return null;
  const where = { unscrabbled: "on other tiles", lucky: "with other cards" }[family] ?? "placed another way";
  return `The same ${yours.length > 1 ? "words" : "word"}, ${where}`;
}
