// The square where the next tile goes, and the direction in which the word runs.

import { set } from "./dom.js";
import { rove, stepFrom } from "./keys.js";

export class Cursor {
  down = false;
  /** Whether it is on show. A tile that is tapped then goes straight to it. */
  aimed = false;

  /** `taken(square)` says whether a square has a tile. */
  constructor(board, taken) {
    Object.assign(this, { board, taken, square: board.centre, pastEdge: false });
  }

  /** The first free square from here on, or null at the edge of the board. */
  get target() {
    let square = this.pastEdge ? null : this.square;
    while (square !== null && this.taken(square)) square = this.#after(square);
    return square;
  }

  moveTo(square) {
    Object.assign(this, { square, pastEdge: false });
    rove(this.board.cells, square);
  }

  movePast(square) {
    const next = this.#after(square);
    this.moveTo(next ?? square);
    this.pastEdge = next === null && this.taken(square);
  }

  /** Follow the line that these squares make, if they make one. */
  alignWith(squares) {
    const lines = (lineOf) => new Set(squares.map(lineOf)).size;
    const { size } = this.board;
    const [rows, columns] = [lines((square) => Math.floor(square / size)), lines((square) => square % size)];
    if ((rows === 1) !== (columns === 1)) this.down = columns === 1;
  }

  draw(visible = this.aimed) {
    const [target, direction] = [visible ? this.target : null, this.down ? "down" : "across"];
    this.board.cells.forEach((node, square) => set(node, { "data-cursor": square === target ? direction : null }));
  }

  #after(square) {
    const next = stepFrom(square, this.down ? "ArrowDown" : "ArrowRight", this.board.size);
    return next === square ? null : next;
  }
}
