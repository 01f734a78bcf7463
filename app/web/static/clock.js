// The turn's clock. The server keeps the time, and submits the list when it is up. This only shows it.

import { closeDialog } from "./dialogs.js";
import { el, fill, set } from "./dom.js";

const URGENT = 15;

export function clock(session) {
  const node = el("span.clock", { role: "timer", hidden: !session.state.clock });
  let askedAt = null;

  function tick() {
    const { state } = session;
    if (!session.connected) return; // a server that is down has stopped its clock
    const running = state.seconds_left !== null;
    const left = running ? Math.max(state.seconds_left - (performance.now() - state.received) / 1000, 0) : 0;
    const seconds = Math.ceil(left);
    const shown = running ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "–:––";
    if (node.textContent !== shown) fill(node, shown);
    set(node, { "--left": left / state.clock }).classList.toggle("urgent", running && left < URGENT);
    if (!running || left) return;
    closeDialog(); // a question that is still open would hold up the session's queue
    if (askedAt !== state) {
      askedAt = state;
      session.run(() => session.load());
    }
  }

  const timer = setInterval(tick, 200);
  session.signal.addEventListener("abort", () => clearInterval(timer));
  tick();
  return node;
}
