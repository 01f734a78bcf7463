// The daily board's screen: today's game, and the standings of any day that was played.

import { get } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, fill, focus } from "./dom.js";
import { rulesList } from "./help.js";
import { leaderboard } from "./leaderboard.js";
import { nameField } from "./preferences.js";
import { startGame } from "./starting.js";
import { dayName } from "./wording.js";

export async function dailyScreen(screen, signal, wanted) {
  const [offer, { day, today, days }] = await Promise.all([
    get("offer"),
    get(wanted ? `daily?day=${wanted}` : "daily"),
  ]);
  if (signal.aborted) return;
  const name = nameField(offer.longest_name);
  const play = button(".primary.large", "Play today’s board", () => startGame("daily/matches", { name: name.name() }));
  const neighbour = (other, label) => other && el("a.button.quiet.small", { href: `#/daily/${other}` }, label);
  const [earlier, later] = [days.findLast((other) => other < day), days.find((other) => other > day)];
  setBar("Daily board");
  fill(
    screen,
    el(
      "div.columns",
      el(
        "section.panel.form",
        el("h2.headline", dayName(today)),
        el("p.lead", "One board a day, with the same letters for you and the bots. Hints and second tries are marked."),
        name.node,
        el("div.buttons", play),
        rulesList("unscrabbled", offer.daily),
      ),
      el(
        "section.panel",
        el(
          "header",
          el("h2", day === today ? "Today’s leaderboard" : dayName(day)),
          neighbour(earlier, "‹ Earlier"),
          neighbour(later, "Later ›"),
        ),
        leaderboard(day, signal),
      ),
    ),
  );
  focus(play);
}
