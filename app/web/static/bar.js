// The bar at the top of every screen.

import { el, fill } from "./dom.js";
import { tiles } from "./pieces.js";

export function setBar(title, ...actions) {
  document.title = title ? `${title} · WordZoo` : "WordZoo";
  const home = el(
    "a.logo",
    { href: "#/", "aria-label": "WordZoo: all games" },
    el("span", "Word"),
    tiles("ZOO", ".gold"),
  );
  fill(document.getElementById("bar"), title && [home, el("h1", title), el("nav", actions)]);
}
