// A crossword turn's reveal: everyone's words, how each score was split, and the word that was placed.

import { el } from "./dom.js";
import { badge, seatColour, word } from "./pieces.js";
import { points, signed } from "./wording.js";

function entry(move) {
  const sum =
    move.ways > 1
      ? `${move.points} ÷ ${move.ways} = ${points(move.paid)}`
      : move.ways
        ? move.points
        : `${move.points}, beaten`;
  const spec = move.placed ? ".placed" : move.ways > 1 ? ".split" : move.ways ? "" : ".beaten";
  return el(
    `li${spec}`,
    { title: move.place },
    word(move.word),
    el("span", sum),
    move.placed && el("span.unseen", "placed"),
  );
}

export function revealPanel({ moves, gains }, before, names) {
  const placed = moves.find((move) => move.placed);
  const seats = [...names.keys()].sort((one, other) => gains[other] - gains[one]);
  const list = (seat, rank) => {
    const own = moves.filter((move) => move.seat === seat);
    const words = own.filter((move) => move.word).sort((one, other) => other.points - one.points);
    const nothing = own.some((move) => move.move === "forfeit") ? "forfeited" : "passed";
    return el(
      "div.revealed",
      { "--rank": rank, "--seat": seatColour(seat), "data-seat": seat },
      el("h3", badge(names[seat], seat), el("span", names[seat]), el("span.number", signed(gains[seat]))),
      el("ul", words.length ? words.map(entry) : el("li.beaten", nothing)),
    );
  };
  return el(
    "section.panel.reveal",
    el("h2", `Turn ${before.view.turn + 1} revealed`),
    el(
      "p.lead",
      placed
        ? [word(placed.word), ` is placed at ${placed.place}, for ${placed.points}.`]
        : "Nobody played a word, so the rack is drawn again.",
    ),
    seats.map(list),
  );
}
