// How the classic game is drawn and logged: the last moves, the unseen tiles, and a spectator's view of the racks.

import { countingOf } from "./classic_ending.js";
import { unseenTiles } from "./classic_unseen.js";
import { CrosswordBoard } from "./crossword_board.js";
import { kindOf } from "./crossword_rack.js";
import { openDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { badge, tile, word } from "./pieces.js";
import { counted } from "./wording.js";

export { breakdown } from "./classic_ending.js";

/** The tiles of an exchange, or "" if the page has been told only how many there were. */
export const exchangedTiles = (move) => (move.exchanged && move.move.match(/ (\D+)$/)?.[1]) || "";

/** Tiles in running text, as in "QV and a blank". */
export function namedTiles(kinds) {
  const letters = kinds.replaceAll("?", "");
  const blanks = kinds.length - letters.length;
  const named = blanks > 1 ? `${blanks} blanks` : "a blank";
  return [letters && word(letters), letters && blanks > 0 && " and ", blanks > 0 && named];
}

function action(move) {
  if (move.word) return move.withdrawn ? el("s", word(move.word)) : word(move.word);
  if (!move.exchanged) return move.move === "forfeit" ? "forfeits the turn" : "passes";
  return ["exchanges ", exchangedTiles(move) ? namedTiles(exchangedTiles(move)) : counted(move.exchanged, "tile")];
}

export const moveText = (move) => [action(move), move.place && [" ", el("small", move.place)]];
export const seatDetail = (view, seat) => counted(view.rack_sizes[seat], "tile");

export function logOf(frame) {
  const moves = frame.moves.map((move) => ({
    seats: [move.seat],
    text: [moveText(move), move.note && el("small.note", move.note)],
    gain: frame.view.over ? move.points : frame.gains[move.seat],
  }));
  return [
    ...moves,
    ...countingOf(frame).map(({ seat, gain }) => ({ seats: [seat], text: "for the tiles left", gain })),
  ];
}

export class Board extends CrosswordBoard {
  constructor(rules, names) {
    super(rules, names);
    this.unseen = el("section.panel.unseen-panel");
    this.recent = el("ol.recent", { "aria-label": "Last moves" });
    const open = () => openDialog("Unseen tiles", unseenTiles(this.view, rules));
    this.shelf.append(button(".quiet.small.show-unseen", "Unseen", open));
    this.shelf.before(this.recent);
  }

  show({ view, moves }, before) {
    this.view = view;
    this.showPosition(view, view.bag_size, before ? tilesLaid(moves, view) : {});
    this.recall(moves);
    fill(this.unseen, el("h2", "Unseen tiles"), unseenTiles(view, this.rules));
    this.unseen.hidden = view.over;
  }

  /** The viewer shows every rack. */
  annotate(frames, step, side) {
    const { racks } = frames[step];
    side.append(this.unseen);
    const row = (rack, seat) => {
      const hidden = Math.max(this.view.rack_sizes[seat] - rack.length, 0);
      const faces = [...rack].map((kind) => tile(kind, this.rules.letter_values));
      const backs = Array.from({ length: hidden }, () => el("span.tile.back", { title: "Not recorded" }));
      const name = this.names[seat];
      return el(
        "li",
        { "data-seat": seat },
        badge(name, seat),
        el("span.unseen", name),
        el("span.tiles", faces, backs),
      );
    };
    this.keepInView(racks && el("section.panel.racks", el("h2", "Racks"), el("ol", racks.map(row))), side);
  }

  /** Keep these moves in view, in words and as lit tiles. */
  recall(moves) {
    this.latest = tilesLaid(moves, this.view);
    this.mark({});
    const entry = (move) =>
      el(
        "li",
        badge(this.names[move.seat], move.seat),
        el(moves.length > 1 ? "span.unseen" : "span.name", `${this.names[move.seat]}:`),
        el("span", action(move), move.word && !move.withdrawn && `${moves.length > 2 ? "" : " for"} ${move.points}`),
        move.note && el("small.note", move.note),
      );
    fill(this.recent, moves.map(entry));
  }

  suggest(moves) {
    super.suggest(moves);
    const [first] = moves;
    this.rack.suggest(first?.tiles ? Object.values(first.tiles).map(kindOf) : first ? exchangedTiles(first) : "");
  }
}

/** The tiles of these moves, by square, that are on the board. Those of a withdrawn word are not. */
function tilesLaid(moves, view) {
  const [letters, tiles] = [view.board.join(""), moves.flatMap((move) => Object.entries(move.tiles ?? {}))];
  return Object.fromEntries(tiles.filter(([square]) => letters[square] !== "."));
}
