// A daily board's standings. Bots that have not played it yet do so while it is shown.

import { get, post } from "./api.js";
import { el, fill } from "./dom.js";
import { botName, counted, points } from "./wording.js";

function row(result, rank, own) {
  const marks = [result.hints > 0 && counted(result.hints, "hint"), result.tries > 1 && `try ${result.tries}`];
  const name = [
    el("b", result.bot ? botName(result.name) : result.name),
    result.bot && el("span.tag", "bot"),
    marks.map((mark) => mark && el("span.tag.helped", mark)),
  ];
  return el(
    `tr${result.bot ? "" : ".person"}${result.key === own ? ".own" : ""}`,
    el("td.rank", rank + 1),
    el(
      "td.who",
      el("span", name),
      el("small", counted(result.words, "word"), result.longest_word && ` · ${result.longest_word}`),
    ),
    el("td.number", points(result.score)),
  );
}

export function leaderboard(day, signal, own = null) {
  const node = el("div.leaderboard", { "aria-busy": true });
  const show = ({ rows, bots_to_play: waiting, problems }) =>
    fill(
      node,
      el(
        "table",
        { "aria-label": "Leaderboard" },
        el(
          "tbody",
          rows.map((result) =>
            row(
              result,
              rows.findIndex((other) => other.score === result.score),
              own,
            ),
          ),
        ),
      ),
      waiting.length > 0 && el("p.thinking", `${botName(waiting[0])} is playing this board`),
      problems.map((problem) => el("p.problem", problem)),
    );
  (async () => {
    let standings = await get(`daily?day=${day}`);
    for (show(standings); standings.bots_to_play.length && !signal.aborted; show(standings)) {
      standings = await post(`daily/bots?day=${day}`);
    }
  })()
    .catch((error) => node.append(el("p.problem", error.message)))
    .finally(() => node.setAttribute("aria-busy", false));
  return node;
}
