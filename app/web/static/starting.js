// Starting a game, which can take a while the first time.

import { post } from "./api.js";
import { toast } from "./dialogs.js";
import { el } from "./dom.js";
import { tiles } from "./pieces.js";
import { remember } from "./preferences.js";

let busy = false;

export async function whileWaiting(task) {
  if (busy) return;
  busy = true;
  const note = el("small", "The first game of each kind compiles its rules, which can take half a minute.");
  const cover = el("div.waiting", { role: "status" }, tiles("DEAL", ".gold"), note);
  document.body.append(cover);
  try {
    await task();
  } catch (error) {
    toast(error.message);
  } finally {
    cover.remove();
    busy = false;
  }
}

/** `wanted` is kept for this tab, so that the game can be played again. */
export function startGame(path, wanted) {
  return whileWaiting(async () => {
    const { id } = await post(path, wanted);
    remember(`again.${id}`, [path, wanted], "sessionStorage");
    location.hash = `#/${!wanted.players || wanted.players.includes(null) ? "game" : "view"}/${id}`;
  });
}
