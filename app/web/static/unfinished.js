// The lobby's list of games that can be continued.

import { get, post } from "./api.js";
import { askToConfirm, toast } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { GAMES } from "./games.js";
import { dayName, points, seatNames } from "./wording.js";

export const AT_FIRST = 2;
const MORE = 10;
const UNITS = { day: 86400, hour: 3600, minute: 60 };

function ago(time) {
  const seconds = (Date.now() - new Date(time)) / 1000;
  const [unit, size] = Object.entries(UNITS).find(([, size]) => seconds >= size) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en-GB").format(-Math.floor(seconds / size), unit) : "just now";
}

const unbroken = (text) => text.replaceAll(" ", "\u00a0");

function titleOf({ game, day }) {
  if (day) return `Daily, ${unbroken(dayName(day, { day: "numeric", month: "short" }))}`;
  return GAMES[game]?.title ?? "A game that cannot be opened";
}

/** The person's score comes first, since a phone may cut the line short. */
function scoresOf(entry) {
  const scores = seatNames(entry).map((name, seat) => `${name}: ${points(entry.scores[seat])}`);
  return [...scores.splice(entry.person, 1), ...scores].map(unbroken).join(" · ");
}

async function confirmDiscarding(entry, discard) {
  const content = [
    el("p.lead", el("b", titleOf(entry)), entry.names && el("div", scoresOf(entry))),
    el(
      "p.lead",
      "It cannot be brought back.",
      entry.day && " If you played a word or took a hint, it counts as a try.",
    ),
  ];
  if (await askToConfirm("Discard this game?", content, "Keep it", "Discard", ".danger")) discard();
}

function row(entry, discard) {
  const title = titleOf(entry);
  return el(
    "li",
    el(
      "span.about",
      el("b", title, entry.played && [" ", el("small", ago(entry.played))]),
      entry.names && el("span.standing", { title: scoresOf(entry) }, scoresOf(entry)),
      entry.problem && el("p.problem", entry.problem),
    ),
    !entry.problem &&
      el("a.button.strong.small", { href: `#/game/${entry.id}`, "aria-label": `Continue ${title}` }, "Continue"),
    button(".quiet.small.discard", "×", () => confirmDiscarding(entry, discard), {
      "aria-label": `Discard ${title}`,
      title: "Discard",
    }),
  );
}

/** `first` is the server's list of the latest games. `ondiscard` is called when one has been discarded. */
export function unfinishedGames(first, ondiscard) {
  const node = el("section.panel.unfinished", { "aria-label": "Unfinished games" });
  const complain = (error) => toast(error.message);
  let most = AT_FIRST;

  async function reload(more) {
    show(await get(`unfinished?most=${(most += more)}`));
  }

  async function discard(id) {
    await post(`matches/${id}/discard`);
    await Promise.all([reload(0), ondiscard()]);
  }

  function show({ games, total }) {
    const rest = total - games.length;
    const label = rest > MORE ? `Show ${MORE} more of ${points(rest)}` : `Show ${rest} more`;
    node.hidden = !total;
    fill(
      node,
      el(
        "ul",
        games.map((entry) => row(entry, () => discard(entry.id).catch(complain))),
      ),
      rest > 0 && button(".quiet.small.more", label, () => reload(MORE).catch(complain)),
    );
  }

  show(first);
  return node;
}
