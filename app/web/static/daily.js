// The daily board's screen: today's game, and the standings of any day that was played.

import { get } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, fill, focus } from "./dom.js";
import { rulesList } from "./help.js";
import { leaderboard } from "./leaderboard.js";
import { nameField, sameName } from "./preferences.js";
import { startGame } from "./starting.js";
import { counted, dayName } from "./wording.js";

/** Of the server's unfinished tries at today's board, the latest by this name. */
export const tryOf = (name, tries) => tries.games.find((entry) => sameName(entry.names[0], name));

export async function dailyScreen(screen, signal, wanted) {
  const [offer, { day, today, days }, tries] = await Promise.all([
    get("offer"),
    get(wanted ? `daily?day=${wanted}` : "daily"),
    get("daily/unfinished"),
  ]);
  if (signal.aborted) return;
  const name = nameField(offer.longest_name, offerPlay);
  const [buttons, progress] = [el("div.buttons.starting"), el("p.lead")];
  const start = () => startGame("daily/matches", { name: name.name() });

  function offerPlay() {
    const begun = tryOf(name.name(), tries);
    fill(progress, begun && `Your game has ${counted(begun.scores[0], "point")} so far.`).hidden = !begun;
    fill(
      buttons,
      begun
        ? [
            el("a.button.primary.large", { href: `#/game/${begun.id}` }, "Continue"),
            button(".large", "Start again", start),
          ]
        : button(".primary.large", "Play today’s board", start),
    );
  }

  const neighbour = (other, label) => other && el("a.button.quiet.small", { href: `#/daily/${other}` }, label);
  const [earlier, later] = [days.findLast((other) => other < day), days.find((other) => other > day)];
  setBar("Daily board");
  offerPlay();
  fill(
    screen,
    el(
      "div.columns.daily",
      el(
        "section.panel.form",
        el("h2.headline", dayName(today)),
        el("p.lead", "One board a day, with the same letters for you and the bots. Hints and second tries are marked."),
        name.node,
        progress,
        buttons,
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
      el("section.panel", el("h2", "How to play"), rulesList("unscrabbled", offer.daily)),
    ),
  );
  focus(buttons.firstChild);
}
