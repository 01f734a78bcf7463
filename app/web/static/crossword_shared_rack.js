// How DreamOriginal and 1% Scrabble, in which everyone plays from one rack, are drawn and logged.

import { CrosswordBoard } from "./crossword_board.js";
import { el } from "./dom.js";
import { word } from "./pieces.js";
import { revealPanel } from "./reveal.js";

export const moveText = (move) => (move.word ? [word(move.word), " ", el("small", move.place)] : "passes");
export const seatDetail = () => "";

export function logOf({ moves }) {
  const placed = moves.filter((move) => move.placed);
  const text = placed.length ? [moveText(placed[0]), ` for ${placed[0].points}`] : "Nobody played a word.";
  return [{ seats: placed.map((move) => move.seat), text }];
}

export class Board extends CrosswordBoard {
  show({ view, moves }, before) {
    this.latest = moves.find((move) => move.placed)?.tiles ?? {};
    this.showPosition(view, view.bag.length, before ? this.latest : {});
  }

  /** The viewer shows each step's reveal with the board. */
  annotate(frames, step, side) {
    this.shelf.dataset.note = step > 0 && !frames[step].view.over ? "the next rack" : "";
    this.keepInView(step > 0 && revealPanel(frames[step], frames[step - 1], this.names), side);
  }
}
