// The first screen: the games, the daily board, and opening a record.

import { get } from "./api.js";
import { setBar } from "./bar.js";
import { button, el, fill } from "./dom.js";
import { GAMES } from "./games.js";
import { card, tile, tiles } from "./pieces.js";
import { openRecord } from "./records.js";
import { counted, dayName, points } from "./wording.js";

// In a picture, a letter in lower case is picked out, and a sign is a premium square.
const PICTURES = {
  unscrabbled: ["SNtEMOA", "EoRtDUI", "LAHSerB"],
  unscrabbled_duel: ["RlAENTO", "SEionAD", "TOHGRUE"],
  dream_original: ["3.I...+", ".dream.", "2.E.+.3"],
  one_percent: ["+..T..2", ".3.O.+.", "..apex."],
};
const SIGNS = { ".": "", "+": ".double-letter", 2: ".double-word", 3: ".triple-word" };

function picture(game) {
  if (!PICTURES[game]) {
    const hand = game === "lucky" ? "lucky" : "STOckED";
    const fanned = (one, place) => el("span", { "--turn": place - (hand.length - 1) / 2 }, card(one));
    return el("span.fan", [...hand].map(fanned));
  }
  const square = (sign) =>
    sign in SIGNS ? el(`span.square${SIGNS[sign]}`) : el(sign > "Z" ? "span.lit" : "span", tile(sign.toUpperCase()));
  return el("span.mosaic", [...PICTURES[game].join("")].map(square));
}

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
