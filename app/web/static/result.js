// The end of a person's game.

import { button, el } from "./dom.js";
import { leaderboard } from "./leaderboard.js";
import { recall } from "./preferences.js";
import { saveLink } from "./records.js";
import { showReview } from "./review.js";
import { startGame } from "./starting.js";
import { counted, verdict, winnersOf } from "./wording.js";

export function resultPanel(session, table) {
  const { game, person, hints, daily } = session.state;
  const { scores, words } = session.frame.view;
  const again = recall(`again.${session.id}`, null, "sessionStorage");
  const alone = session.state.family === "unscrabbled" ? `From ${counted(words[0], "word")}` : "Played alone";
  const summary = scores.length > 1 ? `You scored ${counted(scores[person], "point")}` : alone;
  if (daily)
    table.side.append(
      el("section.panel.standings", el("h2", "Leaderboard"), leaderboard(daily.day, session.signal, daily.key)),
    );
  return el(
    `section.panel.result${winnersOf(scores).includes(person) ? ".won" : ""}`,
    { tabindex: -1 },
    el(
      "div",
      el("h2.headline", verdict(scores, table.names, person)),
      el("p.lead", `${summary}, with ${hints ? counted(hints, "hint") : "no hints"}.`),
    ),
    el(
      "div.buttons",
      again
        ? button(".primary", "Play again", () => startGame(...again))
        : el("a.button.primary", { href: daily ? "#/daily" : `#/new/${game}` }, "Play again"),
      button("", "Compare moves", () => showReview(session, table)),
      el("a.button", { href: `#/view/${session.id}` }, "Replay"),
      saveLink(session),
    ),
    table.family.breakdown?.(session.frames, table.names, session.state.rules),
  );
}
