// The crossword games' board and rack.

import { animate, el, fill, set } from "./dom.js";
import { tile, word } from "./pieces.js";
import { revealPanel } from "./reveal.js";

const PREMIUMS = {
  d: [".double-letter", "2L", "double letter"],
  t: [".triple-letter", "3L", "triple letter"],
  D: [".double-word", "2W", "double word"],
  T: [".triple-word", "3W", "triple word"],
  ".": ["", "", "empty"],
};

export const moveText = (move) => (move.word ? [word(move.word), " ", el("small", move.place)] : "passes");
export const seatDetail = () => "";

export function logOf({ moves }) {
  const placed = moves.filter((move) => move.placed);
  const text = placed.length ? [moveText(placed[0]), ` for ${placed[0].points}`] : "Nobody played a word.";
  return [{ seats: placed.map((move) => move.seat), text }];
}

export class Board {
  constructor(rules, names) {
    Object.assign(this, { rules, names, size: rules.premiums.length });
    this.premiums = [...rules.premiums.join("")].map((sign) => PREMIUMS[sign]);
    this.centre = this.premiums.length >> 1;
    this.cells = this.premiums.map(([spec, label], square) =>
      el(`button.square.piece${spec}`, {
        tabindex: -1,
        "data-square": square,
        "data-label": square === this.centre ? "★" : label,
      }),
    );
    const labels = (spec, name) =>
      el(
        `div.labels${spec}`,
        { "aria-hidden": true },
        rules.premiums.map((_, place) => el("span", name(place))),
      );
    const squares = el("div.squares", { role: "group", "aria-label": "Board" }, this.cells);
    this.rack = el("div.rack", { role: "group", "aria-label": "Rack" });
    this.bag = el("span.bag");
    this.shelf = el("div.shelf", this.bag, this.rack);
    const frame = el(
      "div.well",
      labels(".columns-a-o", columnName),
      labels(".rows-1-15", (row) => row + 1),
      squares,
    );
    this.node = el("div.crossword-board", { "--size": this.size }, frame, this.shelf);
  }

  show({ view, moves }, before) {
    this.letters = view.board.join("");
    this.latest = moves.find((move) => move.placed)?.tiles ?? {};
    this.mark({});
    fill(this.bag, el("b", view.bag.length), el("small", "in the bag"));
    this.showRack(view.rack);
    Object.keys(before ? this.latest : {}).forEach((square, place) =>
      animate(
        this.cells[square].firstChild,
        { scale: [1.9, 1], opacity: [0, 1] },
        { duration: 260, delay: 80 * place, easing: "ease-in" },
      ),
    );
  }

  showRack(rack) {
    fill(
      this.rack,
      [...rack].map((letter) => el("span.slot", tile(letter, this.rules.letter_values))),
    );
  }

  foreshadow() {
    return 0;
  }

  /** The viewer shows each step's reveal beside the board. */
  annotate(frames, step, side) {
    this.shelf.dataset.note = step > 0 && !frames[step].view.over ? "the next rack" : "";
    fill(side, step > 0 && revealPanel(frames[step], frames[step - 1], this.names));
  }

  /** Lay `pending` tiles, by square, over the board. */
  mark(pending, legal = false) {
    this.node.classList.toggle("legal", legal);
    this.cells.forEach((node, square) => {
      const letter = pending[square] ?? (this.letters[square] === "." ? null : this.letters[square]);
      const name = `${columnName(square % this.size)}${Math.floor(square / this.size) + 1}`;
      const state = square in pending ? "pending" : square in this.latest ? "latest" : null;
      set(node, { "aria-label": `${name}, ${letter?.toUpperCase() ?? this.premiums[square][2]}`, "data-state": state });
      if (node.dataset.letter !== (letter ?? ""))
        fill(set(node, { "data-letter": letter ?? "" }), letter && tile(letter, this.rules.letter_values));
    });
  }
}

const columnName = (column) => String.fromCharCode(65 + column);
