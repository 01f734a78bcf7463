// Where LUCKY's points came from: the summary of a round, and the breakdown of a whole game.

import { button, el } from "./dom.js";
import { causeText, endingOf } from "./lucky_wording.js";
import { seatColour, word } from "./pieces.js";
import { counted, points, signed } from "./wording.js";

const HEADINGS = ["Words", "Out bonus", "Cards left"];

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const partsOf = (earned) => [sum(earned.words), earned.bonus, earned.cards_left];

/** Each row has a seat's `figures`, one for each heading, and a line of `detail` to go under them. */
function ledger(names, headings, rows) {
  const seatRows = ({ figures, detail }, seat) =>
    el(
      "tbody",
      { "--seat": seatColour(seat) },
      el(
        "tr",
        el("th", { scope: "row", title: names[seat] }, names[seat]),
        figures.map((figure) => el("td.number", points(figure))),
      ),
      detail && el("tr", el("td.detail", { colspan: headings.length + 1 }, detail)),
    );
  const head = headings.map((heading) => el("th", { scope: "col" }, heading));
  return el("table.ledger", el("thead", el("tr", el("td"), head)), rows.map(seatRows));
}

/** The panel for the frame in which a round ends. Its button calls `dismiss`. */
export function roundSummary(frame, names, rules, dismiss) {
  const [ending, { scores, over, truncated }] = [endingOf(frame), frame.view];
  const { round, words, hand_sizes: left } = ending.table;
  const several = rules.rounds > 1;
  const rows = ending.earned.map((earned, seat) => ({
    figures: [...partsOf(earned), ...(several ? [sum(partsOf(earned))] : []), scores[seat]],
    detail: [
      words[seat].map((text, place) => el("span", word(text), ` ${points(earned.words[place])}`)),
      !words[seat].length && el("span", "No words"),
      left[seat] > 0 && el("span", `${counted(left[seat], "card")} in hand`),
    ],
  }));
  const title = several ? `Round ${round + 1} of ${rules.rounds}` : "The round is over";
  return el(
    `section.panel.round-summary${over || truncated ? "" : ".goes-on"}`,
    { tabindex: -1, "aria-label": title },
    el(
      "header",
      el("h2", title, el("small", causeText(ending, names))),
      button(".primary", over || truncated ? "See the table" : "Next round", dismiss),
    ),
    el("div", { tabindex: 0 }, ledger(names, [...HEADINGS, ...(several ? ["Round"] : []), "Total"], rows)),
  );
}

export function breakdown(frames, names) {
  const endings = frames.map(endingOf).filter(Boolean);
  const rows = frames.at(-1).view.scores.map((score, seat) => {
    const rounds = endings.map(({ earned }) => partsOf(earned[seat]));
    return {
      figures: [...HEADINGS.map((_, part) => sum(rounds.map((parts) => parts[part]))), score],
      detail:
        rounds.length > 1 && rounds.map((parts, round) => el("span", `Round ${round + 1}: ${signed(sum(parts))}`)),
    };
  });
  return el(
    "div.lucky-breakdown",
    el("p", causeText(endings.at(-1), names)),
    ledger(names, [...HEADINGS, "Total"], rows),
  );
}
