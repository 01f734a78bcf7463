// Saving a game as a record or as GCG, and opening such a file.

import { get, Refusal, upload } from "./api.js";
import { el } from "./dom.js";
import { whileWaiting } from "./starting.js";
import { points } from "./wording.js";

/** The id of a game from a file has the file's key, the game's number, and how many games the file holds. */
const FROM_A_FILE = /^(\w+)_(\d+)of(\d+)$/;
const LABELS = { record: "Save record", gcg: "Save GCG" };

/** A link for each form in which the game can be saved. */
export function saveLink(session, spec = "") {
  const link = (form) => el(`a.button${spec}`, { href: `api/${session.path}/${form}`, download: "" }, LABELS[form]);
  return el("span.saving", session.state.saves_as.map(link));
}

export function openRecord(file, mostBytes) {
  return whileWaiting(async () => {
    if (file.size > mostBytes) throw new Refusal(`${file.name} is over the limit of ${mostBytes / 2 ** 20} MB.`);
    const { id } = await upload(`records?name=${encodeURIComponent(file.name)}`, file);
    location.hash = `#/view/${id}`;
  });
}

/** For a game from a file of several, a field that opens another. */
export function gameChooser(id) {
  const [, file, number, games] = id.match(FROM_A_FILE) ?? [];
  if (!(games > 1)) return null;
  const input = el("input", { type: "number", min: 1, max: games, value: number, required: true });
  const open = async (other) => {
    await get(`matches/${other}?since=1000000`); // if that game cannot be opened, this one stays on the screen
    location.hash = `#/view/${other}`;
  };
  input.onchange = async () => {
    if (!input.reportValidity()) return;
    await whileWaiting(() => open(`${file}_${input.valueAsNumber}of${games}`));
    input.value = number;
  };
  return el("label.chooser", "Game", input, `of ${points(Number(games))}`);
}
