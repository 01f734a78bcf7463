// The board, the rack and the bag, as every crossword game draws them.

import { Rack } from "./crossword_rack.js";
import { animate, el, fill, set } from "./dom.js";
import { tile } from "./pieces.js";

const PREMIUMS = {
  d: [".double-letter", "2L", "double letter"],
  t: [".triple-letter", "3L", "triple letter"],
  D: [".double-word", "2W", "double word"],
  T: [".triple-word", "3W", "triple word"],
  ".": ["", "", "empty"],
};
const SMALL_SCREEN = matchMedia("(max-width: 820px), (max-height: 520px)");

export class CrosswordBoard {
  /** The tiles of the last moves, by square. */
  latest = {};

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
    const frame = el(
      "div.well",
      labels(".columns-a-o", columnName),
      labels(".rows-1-15", (row) => row + 1),
      squares,
    );
    this.node = el("div.crossword-board", { "--size": this.size }, frame);
    this.rack = new Rack(rules.letter_values);
    this.bag = el("span.bag");
    this.shelf = el("div.shelf", this.bag, this.rack.node);
    this.dock = el("div.crossword-dock", this.shelf);
    this.panel = el("div.turn-panel");
  }

  /** Draw a position. The tiles that are `arriving`, by square, drop into place. */
  showPosition(view, inBag, arriving = {}) {
    this.letters = view.board.join("");
    this.mark({});
    fill(this.bag, el("b", inBag), el("small", "in the bag"));
    if (!this.rack.ontap) this.rack.show(view.rack); // a player's own rack is kept up by their input
    Object.keys(arriving).forEach((square, place) =>
      animate(
        this.cells[square].firstChild,
        { scale: [1.9, 1], opacity: [0, 1] },
        { duration: 260, delay: 80 * place, easing: "ease-in" },
      ),
    );
  }

  /** Show a panel that must stay in view: in `side`, or with the rack on a screen where `side` is below the fold. */
  keepInView(content, side) {
    if (!content || this.panel.firstChild !== content) fill(this.panel, content);
    SMALL_SCREEN.onchange = () => (SMALL_SCREEN.matches ? this.dock : side).prepend(this.panel);
    if (!this.panel.isConnected) SMALL_SCREEN.onchange();
  }

  foreshadow() {
    return 0;
  }

  /** Draw moves that could be played here. Where two want one square, the first has it. */
  suggest(moves) {
    this.mark(Object.assign({}, ...moves.map((move) => move.tiles).reverse()), "suggested");
  }

  /** Lay `tiles`, by square, over the board. Their `state` is "pending", "legal", "contested" or "suggested". */
  mark(tiles, state = "pending") {
    this.cells.forEach((node, square) => {
      const letter = tiles[square] ?? (this.letters[square] === "." ? null : this.letters[square]);
      const name = `${columnName(square % this.size)}${Math.floor(square / this.size) + 1}`;
      set(node, {
        "aria-label": `${name}, ${letter?.toUpperCase() ?? this.premiums[square][2]}`,
        "data-state": square in tiles ? state : square in this.latest ? "latest" : null,
      });
      if (node.dataset.letter !== (letter ?? ""))
        fill(set(node, { "data-letter": letter ?? "" }), letter && tile(letter, this.rules.letter_values));
    });
  }
}

const columnName = (column) => String.fromCharCode(65 + column);
