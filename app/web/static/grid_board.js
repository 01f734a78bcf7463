// Unscrabbled's grid. The cells never move, and only the tiles in them are animated, so a fall blocks no input.

import { animate, el, fill, set } from "./dom.js";
import { seatColour, tile, word } from "./pieces.js";
import { counted, signed } from "./wording.js";

const SVG = "http://www.w3.org/2000/svg";
const [VANISH_TIME, FALL_TIME, FORESHADOW_TIME] = [260, 430, 900];

export const moveText = (move) => (move.word ? word(move.word) : "forfeits");
export const logOf = ({ moves }) =>
  moves.map((move) => ({ seats: [move.seat], text: moveText(move), gain: move.points }));

export function seatDetail(view, seat, rules) {
  const words = rules.max_words ? `${view.words[seat]}/${rules.max_words} words` : counted(view.words[seat], "word");
  return `${view.finished[seat] ? "Done" : counted(view.turns[seat], "turn")} · ${words}`;
}

export class Board {
  constructor(rules) {
    Object.assign(this, { rules, size: rules.size });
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
    this.grid = el(
      "div.grid",
      { "--size": this.size, role: "group", "aria-label": "Grid" },
      trail,
      this.cells,
      this.effects,
    );
    this.spelled = el("div.spelled");
    this.node = el("div.grid-board", this.spelled, el("div.well", this.grid));
  }

  show(frame, before) {
    this.seat = frame.view.seat;
    this.letters = frame.view.grid.join("");
    this.cells.forEach((node, cell) => {
      const name = `${"abcdefgh"[cell % this.size]}${Math.floor(cell / this.size) + 1}`;
      fill(set(node, { "aria-label": `${this.letters[cell]}, ${name}` }), this.#tile(this.letters[cell]));
    });
    this.mark([]);
    const move = before && this.#moveOnGrid(frame);
    if (move) this.#clear(move, before.view.grid.join(""));
  }

  /** Show the word that a frame is about to clear, and return how long that takes to read. */
  foreshadow(frame) {
    const move = this.#moveOnGrid(frame);
    if (!move) return 0;
    this.mark(move.path, null, move, move.seat);
    return FORESHADOW_TIME;
  }

  /** Light a path, and dim all but the tiles that are `open`. `move` is the path's, if it spells a word. */
  mark(path, open = null, move = null, seat = this.seat) {
    set(this.node, { "--seat": seatColour(seat), "data-word": Boolean(move) });
    this.cells.forEach((node, cell) => {
      const picked = path.includes(cell);
      set(node, { "aria-pressed": picked, "aria-disabled": Boolean(open) && !picked && !open.includes(cell) });
    });
    set(this.line, {
      points: path.map((cell) => `${(cell % this.size) + 0.5},${Math.floor(cell / this.size) + 0.5}`).join(" "),
    });
    const worth =
      move &&
      el("span.worth", el("b", signed(move.points)), el("small", move.long ? "costs no turn" : "costs a turn"));
    fill(
      this.spelled,
      el(
        "span.tiles",
        { "--count": path.length },
        path.map((cell) => tile(this.letters[cell])),
      ),
      worth,
    );
  }

  #tile(letter) {
    return tile(letter, this.rules.letter_values);
  }

  #moveOnGrid({ moves, view }) {
    return moves.find((move) => move.path && (!this.rules.simultaneous || move.seat === view.seat));
  }

  #clear(move, oldLetters) {
    const ghost = (cell, ...content) =>
      el("span", { "--row": Math.floor(cell / this.size), "--column": cell % this.size }, content);
    const play = (node, keyframes, options) => {
      this.effects.append(node);
      animate(node, keyframes, options).onfinish = () => node.remove();
    };
    set(this.effects, { "--seat": seatColour(move.seat) });
    for (const cell of move.path) {
      play(
        ghost(cell, this.#tile(oldLetters[cell])),
        { scale: [1, 1.15, 0], opacity: [1, 1, 0] },
        { duration: VANISH_TIME + 80 },
      );
    }
    const [row, column] = [Math.floor(move.path.at(-1) / this.size), move.path.at(-1) % this.size];
    const inside = Math.max(row, 1) * this.size + Math.min(Math.max(column, 1), this.size - 2);
    play(
      ghost(inside, el("b.burst", signed(move.points))),
      { translate: ["0 0", "0 -90%"], opacity: [1, 1, 1, 0] },
      { duration: 1100 },
    );
    for (let column = 0; column < this.size; column++) this.#fall(column, move.path);
  }

  #fall(column, cleared) {
    const rows = [...Array(this.size).keys()];
    const kept = rows.filter((row) => !cleared.includes(row * this.size + column));
    const fresh = this.size - kept.length;
    for (const row of rows) {
      const drop = row < fresh ? fresh : row - kept[row - fresh];
      const keyframes = [
        { translate: `0 ${-100 * drop}cqh`, easing: "ease-in" },
        { translate: "0 0", offset: 0.75 },
        { translate: "0 -7cqh" },
        { translate: "0 0" },
      ];
      if (drop)
        animate(this.cells[row * this.size + column].firstChild, keyframes, {
          delay: VANISH_TIME,
          duration: FALL_TIME + 30 * drop,
        });
    }
  }
}
