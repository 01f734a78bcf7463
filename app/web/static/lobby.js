// The first screen: the daily board, the games to continue or to start, and opening a record.

import { get } from "./api.js";
import { setBar } from "./bar.js";
import { tryOf } from "./daily.js";
import { button, el, fill } from "./dom.js";
import { GAMES } from "./games.js";
import { picture } from "./pictures.js";
import { tiles } from "./pieces.js";
import { ownName, sameName } from "./preferences.js";
import { openRecord } from "./records.js";
import { AT_FIRST, unfinishedGames } from "./unfinished.js";
import { counted, dayName, points } from "./wording.js";

const NUMBERS = { 6: "Six", 7: "Seven", 8: "Eight", 9: "Nine" };

function gameCard(game, { family, seat_counts: counts }) {
  const seats = counts.length > 1 ? `${counts[0]}–${counts.at(-1)} players` : counted(counts[0], "player");
  return el(
    "a.game-card",
    { href: `#/new/${game}`, "data-game": game, "data-family": family },
    el("span.picture", { "aria-hidden": true }, picture(game)),
    el("span.about", el("h2", GAMES[game].title), el("span", GAMES[game].blurb), el("small", seats)),
  );
}

async function dailyBanner() {
  const [{ day, rows }, tries] = await Promise.all([get("daily"), get("daily/unfinished")]);
  const best = rows.find((row) => !row.bot && sameName(row.name, ownName()));
  const begun = tryOf(ownName(), tries);
  const date = el("span.date", el("small", dayName(day, { month: "short" })), dayName(day, { day: "numeric" }));
  const about = [
    best && `Your best today is ${points(best.score)}.`,
    begun && `You have ${counted(begun.scores[0], "point")} so far.`,
  ].filter(Boolean);
  return el(
    "a.daily-banner",
    { href: "#/daily" },
    date,
    el(
      "span.about",
      el("h2", "Today’s Unscrabbled"),
      el("span", about.join(" ") || "One board, and a leaderboard of bots."),
    ),
    el("span.button.primary", begun ? "Continue" : "Play"),
  );
}

function recordCard(mostBytes) {
  const input = el("input", { type: "file", hidden: true });
  input.onchange = () => openRecord(input.files[0], mostBytes).then(() => (input.value = ""));
  return el(
    "div.record-card",
    button("", "Open a game record", () => input.click()),
    el("small", `A WordZoo record or a GCG file, of up to ${mostBytes / 2 ** 20}\u00a0MB`),
    input,
  );
}

export async function lobbyScreen(screen, signal) {
  const [offer, banner, unfinished] = await Promise.all([
    get("offer"),
    dailyBanner(),
    get(`unfinished?most=${AT_FIRST}`),
  ]);
  if (signal.aborted) return;
  setBar(null);
  const games = Object.entries(offer.games);
  const daily = el("div", banner);
  fill(
    screen,
    el(
      "header.hero",
      el("h1", { "aria-label": "WordZoo" }, tiles("WORD"), tiles("ZOO", ".gold")),
      el("p", `${NUMBERS[games.length] ?? games.length} word games, and a zoo of bots to beat.`),
    ),
    daily,
    unfinishedGames(unfinished, async () => fill(daily, await dailyBanner())),
    el(
      "div.game-cards",
      games.map(([game, entry]) => gameCard(game, entry)),
      recordCard(offer.most_upload_bytes),
    ),
  );
}
