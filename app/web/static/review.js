// After the game: each of the person's moves beside the adviser's, and the turns that cost the most.

import { get } from "./api.js";
import { openDialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { agreement, fullLoss, lossOf, shortLoss } from "./verdicts.js";
import { counted, points, winnersOf } from "./wording.js";

const MOST_TURNING_POINTS = 3;
const NOTES = {
  unscrabbled: "It looks ahead, so it will spend a cheap word to set up a long one.",
  crossword: "A word’s points are before any split. What a turn cost is counted against your rivals’ real words.",
  classic: "It weighs the tiles that it keeps, as well as the points.",
  lucky: "It weighs the cards that it keeps, as well as the points.",
};

const total = (moves) => moves.reduce((sum, move) => sum + move.points, 0);

export async function showReview(session, table) {
  const { adviser, state } = session;
  const rows = [];
  const address = (row, side = "advised", place = 0) => `#/compare/${session.id}/${rows.indexOf(row)}/${side}/${place}`;

  function moveLinks(row, side) {
    const link = (move, place) =>
      el(
        "a.move",
        { href: address(row, side, place) },
        el("span", table.family.moveText(move)),
        el("span.number", move.points ? points(move.points) : ""),
      );
    const moves = row[side];
    const sum = moves.length > 1 && el("div.sum", el("span", "Total"), el("span.number", points(total(moves))));
    return moves.length ? [moves.map(link), sum] : "passes";
  }

  function tableRow(row) {
    const agreed = agreement(row, state.family);
    return el(
      "tr",
      el("td", el("a", { href: address(row), title: "See the position" }, rows.indexOf(row) + 1)),
      el("td", moveLinks(row, "yours"), lossOf(row) > 0 && el("small.loss", shortLoss(row))),
      agreed ? el("td.same", el("a.move", { href: address(row) }, agreed)) : el("td", moveLinks(row, "advised")),
    );
  }

  function turningPoint(row) {
    const brief = (moves) =>
      moves.length === 1 ? table.family.moveText(moves[0]) : moves.length ? counted(moves.length, "word") : "passes";
    const theirs = agreement(row, state.family)?.toLowerCase() ?? brief(row.advised);
    return el(
      "a",
      { href: address(row) },
      el("b", `Move ${rows.indexOf(row) + 1}. `),
      ["Yours: ", brief(row.yours), `. ${adviser}: `, theirs, "."],
      el("small", fullLoss(row, adviser)),
    );
  }

  function conclude() {
    const { scores } = session.frame.view;
    const agreed = rows.filter((row) => agreement(row, state.family)).length;
    const worst = rows.filter(lossOf).sort((one, other) => lossOf(other) - lossOf(one));
    const title = winnersOf(scores).includes(state.person)
      ? "Where you could have gained most"
      : "Where the game was lost";
    const played = `You agreed on ${agreed} of ${counted(rows.length, "move")}.`;
    fill(summary, rows.length ? played : "The game ended before your first move.").className = "agreed";
    fill(
      turningPoints,
      worst.length
        ? [el("h3", title), worst.slice(0, MOST_TURNING_POINTS).map(turningPoint)]
        : rows.length > 0 && el("p", `${adviser} finds no move that cost you much.`),
    );
  }

  const [body, turningPoints] = [el("tbody"), el("section.turning-points")];
  const summary = el("p.thinking", `${adviser} is playing your positions`);
  const dialog = openDialog(
    `You and ${adviser}`,
    el("p.lead", `${adviser}, the bot that gives the hints, saw only what you saw. ${NOTES[state.family]}`),
    summary,
    turningPoints,
    el("table.review", el("thead", el("tr", el("th", "Move"), el("th", "You"), el("th", adviser))), body),
    el("p.lead", "Choose any move to see it on the board."),
  );
  // With the review in the address, Back from one of its moves returns to it.
  history.replaceState(null, "", `#/game/${session.id}/review`);
  dialog.onclose = () => session.signal.aborted || history.replaceState(null, "", `#/game/${session.id}`);
  try {
    for (let more = true; more && dialog.open;) {
      const answer = await get(`${session.path}/review?start=${rows.length}`);
      rows.push(...answer.rows);
      body.append(...answer.rows.map(tableRow));
      more = rows.length < answer.total;
    }
    conclude();
  } catch (error) {
    fill(summary, error.message).className = "problem";
  }
}
