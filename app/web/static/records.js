// Saving a game as a record, and opening a file of records.

import { Refusal, upload } from "./api.js";
import { el } from "./dom.js";
import { whileWaiting } from "./starting.js";
import { points } from "./wording.js";

let opened = null;

export const saveLink = (session, spec = "") =>
  el(`a.button${spec}`, { href: `api/${session.path}/record`, download: "" }, "Save record");

export function openRecord(file, mostBytes, number = 0) {
  return whileWaiting(async () => {
    if (file.size > mostBytes) throw new Refusal(`${file.name} is over the limit of ${mostBytes / 2 ** 20} MB.`);
    const { id, games } = await upload(`records?number=${number}`, file);
    opened = { id, games, number, file, mostBytes };
    location.hash = `#/view/${id}`;
  });
}

/** For a game from a file of several, a field that opens another. */
export function gameChooser(id) {
  if (opened?.id !== id || opened.games < 2) return null;
  const { games, number, file, mostBytes } = opened;
  const input = el("input", { type: "number", min: 1, max: games, value: number + 1, required: true });
  input.onchange = () => input.reportValidity() && openRecord(file, mostBytes, input.valueAsNumber - 1);
  return el("label.chooser", "Game", input, `of ${points(games)}`);
}
