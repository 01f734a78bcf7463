// The first screen: the games, the daily board, and opening a record.

import { get } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, fill } from "./dom.js";
import { GAMES } from "./games.js";
import { picture } from "./pictures.js";
import { tiles } from "./pieces.js";
import { openRecord } from "./records.js";
import { counted, dayName, points } from "./wording.js";

function gameCard(game, { family, seat_counts: counts }) {
  const seats = counts.length > 1 ? `${counts[0]}–${counts.at(-1)} players` : counted(counts[0], "player");
  return el(
    "a.game-card",
    { href: `#/new/${game}`, "data-game": game, "data-family": family },
    el("span.picture", { "aria-hidden": true }, picture(game)),
    el("span.about", el("h2", GAMES[game].title), el("span", GAMES[game].blurb), el("small", seats)),
  );
}

function dailyBanner({ day, rows }) {
  const best = rows.find((row) => !row.bot);
  const date = el("span.date", el("small", dayName(day, { month: "short" })), dayName(day, { day: "numeric" }));
  const about = best ? `Your best today is ${points(best.score)}.` : "One board, and a leaderboard of bots.";
  return el(
    "a.daily-banner",
    { href: "#/daily" },
    date,
    el("span.about", el("h2", "Today’s Unscrabbled"), el("span", about)),
    el("span.button.primary", "Play"),
  );
}

export async function lobbyScreen(screen, signal) {
  const [offer, daily] = await Promise.all([get("offer"), get("daily")]);
  if (signal.aborted) return;
  setBar(null);
  const input = el("input", { type: "file", hidden: true });
  input.onchange = () => openRecord(input.files[0], offer.most_upload_bytes).then(() => (input.value = ""));
  fill(
    screen,
    el(
      "header.hero",
      el("h1", { "aria-label": "WordZoo" }, tiles("WORD"), tiles("ZOO", ".gold")),
      el("p", "Six word games, and a zoo of bots to beat."),
    ),
    dailyBanner(daily),
    el(
      "div.game-cards",
      Object.entries(offer.games).map(([game, entry]) => gameCard(game, entry)),
    ),
    el(
      "footer",
      button("", "Open a game record", () => input.click()),
      el("small", `A file of up to ${offer.most_upload_bytes / 2 ** 20} MB`),
      input,
    ),
  );
}
