// Which screen an address shows. A game's id is in the address, so a reload keeps it and each tab has its own.

import { Refusal } from "./api.js";
import { setBar } from "./bar.js";
import { compareScreen } from "./compare.js";
import { dailyScreen } from "./daily.js";
import { closeDialog } from "./dialogs.js";
import { button, el, fill, focus } from "./dom.js";
import { lobbyScreen } from "./lobby.js";
import { matchScreen } from "./match.js";
import { steadyControls } from "./presses.js";
import { setupScreen } from "./setup.js";
import { viewerScreen } from "./viewer.js";

const SCREENS = new Map(
  Object.entries({
    new: setupScreen,
    daily: dailyScreen,
    game: matchScreen,
    view: viewerScreen,
    compare: compareScreen,
  }),
);
const root = document.getElementById("screen");
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  closeDialog();
  const [name, ...parts] = location.hash.split("/").slice(1).map(encodeURIComponent);
  const screen = el("div.screen");
  fill(root, screen);
  focus(root);
  scrollTo(0, 0);
  try {
    await (SCREENS.get(name) ?? lobbyScreen)(screen, signal, ...parts);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    setBar("Not here");
    const next = error.passing
      ? button(".primary", "Try again", route)
      : el("a.button.primary", { href: "#/" }, "All games");
    fill(screen, el("section.panel.lost", el("p", error.message), next));
  }
}

steadyControls();
addEventListener("hashchange", route);
route();
