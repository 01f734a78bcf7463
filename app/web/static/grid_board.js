// Unscrabbled's grid. The cells never move, and only the tiles in them are animated, so a fall blocks no input.

import { el, fill, set } from "./dom.js";
import { showMove } from "./grid_effects.js";
import { markBadge, marksKey, marksOf } from "./grid_marks.js";
import { moveText, planlessNote, planNote, planOf, worth } from "./grid_notes.js";
import { seatColour, tile } from "./pieces.js";
import { counted } from "./wording.js";

const SVG = "http://www.w3.org/2000/svg";
const FORESHADOW_TIME = 900;

export { moveText };
export const logOf = ({ moves }) =>
  moves.map((move) => ({ seats: [move.seat], text: moveText(move), gain: move.points }));

export function seatDetail(view, seat, rules) {
  const words = rules.max_words ? `${view.words[seat]}/${rules.max_words} words` : counted(view.words[seat], "word");
  return [view.finished[seat] ? "Done" : counted(view.turns[seat], "turn"), el("span.spare", ` · ${words}`)];
}

export class Board {
  /** What the note shows while there is no plan to show. */
  #usualNote = null;

  constructor(rules, names) {
    Object.assign(this, { rules, names, size: rules.size });
    this.cells = Array.from({ length: this.size ** 2 }, (_, cell) =>
      el("button.cell.piece", { tabindex: -1, "data-cell": cell }),
    );
    this.line = document.createElementNS(SVG, "polyline");
    const trail = set(document.createElementNS(SVG, "svg"), {
      viewBox: `0 0 ${this.size} ${this.size}`,
      "aria-hidden": true,
    });
    trail.append(this.line);
    this.effects = el("div.effects", { "aria-hidden": true });
    this.grid = el("div.grid", { role: "group", "aria-label": "Grid" }, trail, this.cells, this.effects);
    this.awaited = el("div.awaited", { "aria-hidden": true });
    this.node = el("div.grid-board.well", { "--size": this.size }, this.grid, this.awaited);
    [this.notes, this.spelled] = [el("div.grid-note"), el("div.spelled")];
    this.dock = [this.notes, this.spelled, marksKey(rules)];
  }

  show(frame, before) {
    this.seat = frame.view.seat;
    [this.letters, this.marks] = [frame.view.grid.join(""), marksOf(frame.view, this.rules)];
    this.cells.forEach((node, cell) => fill(node, this.#tile(this.letters[cell], this.marks[cell])));
    this.mark({});
    const move = before && this.#moveOnGrid(frame);
    if (!move) return;
    const [letters, marks] = [before.view.grid.join(""), marksOf(before.view, this.rules)];
    showMove(this, move, marks, (cell) => this.#tile(letters[cell], marks[cell]));
  }

  /** Show the word that a frame is about to clear, and return how long that takes to read. */
  foreshadow(frame) {
    const move = this.#moveOnGrid(frame);
    if (!move) return 0;
    // Only the viewer has no note of its own. A player is shown no rival's plan.
    const [watching, name] = [!this.#usualNote, this.names[move.seat]];
    const prospect = watching ? move.why?.prospect : null;
    this.mark({ path: move.path, move, prospect, builder: name });
    if (watching && !prospect) fill(this.notes, planlessNote(move, name));
    return FORESHADOW_TIME;
  }

  /** Show a move that could be played in the position shown, with the word that it works towards. */
  suggest([move]) {
    this.mark(move?.path ? { path: move.path, move, prospect: move.why?.prospect } : {});
  }

  note(content) {
    fill(this.notes, (this.#usualNote = content));
  }

  touching(one, other) {
    const [rows, columns] = [
      Math.floor(one / this.size) - Math.floor(other / this.size),
      (one % this.size) - (other % this.size),
    ];
    return Math.max(Math.abs(rows), Math.abs(columns)) === 1;
  }

  /**
   * Light a `path`, and dim all but the tiles that are `open`. `loose` letters follow it but have no tiles. `move` is
   * the path's if it spells a word, and `dead` says that it never will. `prospect` is what the move is after.
   */
  mark({ path = [], loose = "", open = null, move = null, dead = false, prospect = null, builder = null }) {
    const plan = prospect && planOf(prospect, this.size);
    const look = { "--seat": dead ? "var(--coral)" : seatColour(move?.seat ?? this.seat), "data-dead": dead };
    set(this.node, look);
    set(this.spelled, { ...look, "data-word": Boolean(move) });
    const fates = { blasted: move?.blasted, kept: plan?.keeps, dug: plan?.digs };
    this.cells.forEach((node, cell) => {
      const [picked, fate] = [path.includes(cell), Object.keys(fates).find((each) => fates[each]?.includes(cell))];
      set(node, {
        "aria-label": this.#label(cell, fate),
        "aria-pressed": picked,
        "aria-disabled": Boolean(open) && !picked && !open.includes(cell),
        "data-fate": fate,
      });
    });
    const centres = path.map((cell) => `${(cell % this.size) + 0.5},${Math.floor(cell / this.size) + 0.5}`);
    set(this.line, { points: centres.join(" ") });
    this.#spell(path, loose, move);
    this.#showPlan(plan, builder);
  }

  #label(cell, fate) {
    const fates = { blasted: "will be blasted", kept: "kept for the long word", dug: "in the way of the long word" };
    const place = `row ${Math.floor(cell / this.size) + 1}, column ${(cell % this.size) + 1}`;
    return [this.letters[cell], this.marks[cell]?.name, fates[fate], place].filter(Boolean).join(", ");
  }

  #spell(path, loose, move) {
    const tiles = [
      ...path.map((cell) => set(tile(this.letters[cell]), { "data-kind": this.marks[cell]?.kind })),
      ...[...loose].map((letter) => el("span.tile.loose", letter)),
    ];
    const doublings = path.filter((cell) => this.marks[cell]?.kind === "double_word").length;
    fill(
      this.spelled,
      el("div.trace", el("span.tiles", { "--count": tiles.length }, tiles)),
      move && worth(move, doublings),
    );
  }

  /** A letter that must still fall in hangs over its column. */
  #showPlan(plan, builder) {
    const columns = Map.groupBy(plan?.awaited ?? [], (each) => each.column);
    const chip = ([column, awaited]) =>
      el(
        "span",
        { "--column": column + 1 },
        awaited.map((each) => each.letter),
      );
    fill(this.awaited, [...columns].map(chip));
    const note = plan ? planNote(plan, builder) : this.#usualNote;
    // A screen reader would read the last word out again each time that the note was put back.
    if (!note || this.notes.firstChild !== note[0]) fill(this.notes, note);
  }

  #tile(letter, mark) {
    const node = tile(letter, this.rules.letter_values);
    if (mark) set(node, { "data-kind": mark.kind }).append(markBadge(mark));
    return node;
  }

  #moveOnGrid({ moves, view }) {
    return moves.find((move) => move.path && (!this.rules.simultaneous || move.seat === view.seat));
  }
}
