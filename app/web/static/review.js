// After the game: each of the person's moves beside the one that the adviser makes in that position.

import { get } from "./api.js";
import { openDialog } from "./dialogs.js";
import { el, fill } from "./dom.js";
import { counted, points } from "./wording.js";

const NOTES = {
  unscrabbled: "It looks ahead, so it will spend a cheap word to set up a long one.",
  crossword: "Points are before any split.",
  lucky: "It weighs the cards that it keeps, as well as the points.",
};

const total = (moves) => moves.reduce((sum, move) => sum + move.points, 0);
const signature = (moves) =>
  moves
    .map((move) => move.move)
    .sort()
    .join();

export async function showReview(session, table) {
  const line = (move) =>
    el("div", el("span", table.family.moveText(move)), el("span.number", move.points ? points(move.points) : ""));
  const cell = (moves, others) =>
    el(
      total(moves) > total(others) ? "td.higher" : "td",
      moves.length ? moves.toSorted((one, other) => other.points - one.points).map(line) : el("div", "passes"),
      moves.length > 1 && el("div.sum", el("span", "Total"), el("span.number", points(total(moves)))),
    );
  const { adviser } = session;
  const [body, summary] = [el("tbody"), el("p.thinking", `${adviser} is playing your positions`)];
  const dialog = openDialog(
    `You and ${adviser}`,
    el(
      "p.lead",
      `${adviser}, the bot that gives the hints, was given your positions and saw only what you saw. ${NOTES[session.state.family]}`,
    ),
    summary,
    el("table.review", el("thead", el("tr", el("th", "Move"), el("th", "You"), el("th", adviser))), body),
  );
  let agreed = 0;
  try {
    for (let more = true; more && dialog.open;) {
      const { rows, total: moves } = await get(`${session.path}/review?start=${body.rows.length}`);
      for (const { step, yours, advised } of rows) {
        const same = signature(yours) === signature(advised);
        const link = el(
          "a",
          { href: `#/view/${session.id}/${step - 1}`, title: "See the position" },
          body.rows.length + 1,
        );
        body.append(
          el("tr", el("td", link), cell(yours, advised), same ? el("td.same", "The same") : cell(advised, yours)),
        );
        agreed += same;
      }
      more = body.rows.length < moves;
    }
    const moves = body.rows.length;
    fill(
      summary,
      moves ? `You agreed on ${agreed} of ${counted(moves, "move")}.` : "The game ended before your first move.",
    ).className = "agreed";
  } catch (error) {
    fill(summary, error.message).className = "problem";
  }
}
