"""Follows a GCG game line by line. It holds moves to the rules of placement and the tile set, but to no lexicon."""

from dataclasses import dataclass, field

import numpy as np

from wordzoo.envs.arrays import Array
from wordzoo.envs.core.transcripts import Adjustment
from wordzoo.envs.core.wording import counted
from wordzoo.envs.crossword.board import notation
from wordzoo.envs.crossword.board.options import board_settings
from wordzoo.envs.crossword.board.reading import read_tiles, tiles_left, write_tiles
from wordzoo.envs.crossword.board.records import BLANK, KINDS, NO_TILE, RACK_SIZE, SIDE, SQUARES
from wordzoo.envs.crossword.classic.gcg.languages import IF_FOREIGN, standard_tables
from wordzoo.envs.crossword.classic.gcg.lines import Event
from wordzoo.envs.crossword.classic.gcg.positions import Position
from wordzoo.envs.crossword.classic.notation import EXCHANGE
from wordzoo.envs.crossword.classic.options import ClassicOptions
from wordzoo.envs.errors import InputError, quoted

_NO_TILES = np.zeros(KINDS, np.int64)
_EXCHANGE_COUNTS = [str(count) for count in range(1, RACK_SIZE + 1)]


@dataclass
class Entry:
    """One turn on the sheet. Later lines can withdraw it, or adjust a score after it."""

    event: Event
    before: Position
    rack: Array
    """The tiles that the seat is known to have held."""
    move: str
    points: int = 0
    withdrawn: bool = False
    adjustments: list[Adjustment] = field(default_factory=list)


class Scoresheet:
    def __init__(self, options: ClassicOptions) -> None:
        self._options, self._alphabet, seats = options, options.lexicon.alphabet, options.players
        self._settings = board_settings(self._alphabet, options.letter_values, options.premiums, options.bonus)
        self._tile_set = np.append(self._alphabet.by_code(options.tiles), options.tiles["?"])
        self._has_standard_tiles = options.tiles == standard_tables(self._alphabet).get("tiles")
        in_bag = int(self._tile_set.sum()) - RACK_SIZE * seats
        self.position = Position(np.full(SQUARES, NO_TILE, np.int8), (0,) * seats, (RACK_SIZE,) * seats, in_bag)
        self.entries: list[Entry] = []
        self.doubts: list[tuple[int, str]] = []
        """The lines that could not follow those before them, each with the reason."""
        self._held = [_NO_TILES] * seats
        """By seat, the tiles that it is known to hold now."""
        self._settled: set[int] = set()
        """The seats whose last tiles have been counted."""

    @property
    def finished(self) -> bool:
        sizes = self.position.rack_sizes
        return bool(self._settled) and all(seat in self._settled or not size for seat, size in enumerate(sizes))

    def last_racks(self) -> list[Array]:
        return [rack if self._could_hold(seat, rack) else _NO_TILES for seat, rack in enumerate(self._held)]

    def follow(self, event: Event) -> None:
        if event.kind in ("word", "exchange", "pass"):
            self._take_turn(event)
        elif event.kind == "withdrawal":
            self._withdraw(event.seat)
        elif event.kind == "rack":
            self._held[event.seat] = self._read_rack(event.rack)
        else:
            self._adjust(event)

    def _take_turn(self, event: Event) -> None:
        if self.position.over or self.position.is_truncated(self._options):
            raise InputError("This move comes after the end of the game.")
        if self.entries and event.seat != self.position.mover:
            self.doubts.append((event.line, "It is another player's turn."))
        before = self.position._replace(mover=event.seat)
        if event.kind == "word":
            move, used, after = self._lay(before, event.text)
        else:
            (move, used), after = self._exchange_or_pass(event), before._replace(idle_turns=before.idle_turns + 1)
        rack = self._rack_for(event, used)
        self.entries.append(Entry(event, before, rack, move, after.scores[event.seat] - before.scores[event.seat]))
        self._held[event.seat] = _NO_TILES if event.text in _EXCHANGE_COUNTS else rack - used
        self.position = after._replace(turn=before.turn + 1, mover=(event.seat + 1) % len(before.scores))

    def _lay(self, before: Position, text: str) -> tuple[str, Array, Position]:
        """Return a word in our notation, the tiles that it uses, and the position after it."""
        move = notation.read_placement(self._settings, before.board, self._alphabet, text).move
        tiles, seat, board = notation.new_tiles(move), before.mover, before.board.copy()
        if len(tiles) > (size := before.rack_sizes[seat]):
            raise InputError(f"The move places {len(tiles)} tiles, but the player has {counted(size, 'tile')} left.")
        line = board[move["square"] :: SIDE if move["down"] else 1]
        line[np.flatnonzero(line == NO_TILE)[: len(tiles)]] = tiles
        try:
            tiles_left(board, _NO_TILES, self._tile_set, self._alphabet)
        except InputError as too_few:
            raise InputError(f"{too_few} {IF_FOREIGN}") from None
        drawn = min(len(tiles), before.bag_size)
        sizes = _added(before.rack_sizes, seat, drawn - len(tiles))
        after = before._replace(
            board=board,
            scores=_added(before.scores, seat, int(move["score"])),
            rack_sizes=sizes,
            bag_size=before.bag_size - drawn,
            idle_turns=0,
            over=not sizes[seat],
        )
        used = np.bincount(np.minimum(tiles, BLANK), minlength=KINDS)
        return notation.write_move(before.board, self._alphabet, move), used, after

    def _exchange_or_pass(self, event: Event) -> tuple[str, Array]:
        if event.kind == "pass":
            return notation.PASS, _NO_TILES
        if event.text in _EXCHANGE_COUNTS:
            return f"{EXCHANGE} {event.text}", _NO_TILES
        if len(event.text) > RACK_SIZE or event.text.isdigit():
            raise InputError(f"An exchange is of 1 to {RACK_SIZE} tiles, not {quoted(event.text)}.")
        used = read_tiles(event.text, self._alphabet, "The exchange")
        return f"{EXCHANGE} {write_tiles(used, self._alphabet)}", used

    def _rack_for(self, event: Event, used: Array) -> Array:
        """Return what a turn's line shows of the rack, leaving out what cannot be true."""
        rack: Array = np.maximum(self._read_rack(event.rack), used)
        if rack.sum() > RACK_SIZE:
            needed = write_tiles(used, self._alphabet)
            raise InputError(f"The move needs the tiles {needed}, and the rack {event.rack} does not have them all.")
        # Whoever records an opponent's exchange has to make a rack up, and often takes seven of one letter.
        if event.kind == "exchange" and rack.max() == RACK_SIZE and self._has_standard_tiles:
            return used if used.sum() < RACK_SIZE and self._could_hold(event.seat, used) else _NO_TILES
        return next(tiles for tiles in (rack, used, _NO_TILES) if self._could_hold(event.seat, tiles))

    def _read_rack(self, text: str) -> Array:
        rack = read_tiles(text, self._alphabet, "The rack")
        if rack.sum() > RACK_SIZE:
            raise InputError(f"The rack {quoted(text)} has more than {RACK_SIZE} tiles.")
        return rack

    def _could_hold(self, seat: int, tiles: Array) -> bool:
        off_board = tiles_left(self.position.board, _NO_TILES, self._tile_set, self._alphabet)
        return bool(tiles.sum() <= self.position.rack_sizes[seat] and (tiles <= off_board).all())

    def _withdraw(self, seat: int) -> None:
        last = self.entries[-1] if self.entries else None
        if last is None or (last.event.seat, last.event.kind) != (seat, "word") or last.withdrawn or self._settled:
            raise InputError("There is nothing to withdraw, since the last move is not a word of this player.")
        last.withdrawn, self._held[seat], now = True, last.rack, self.position
        scores, idle_turns = _added(now.scores, seat, -last.points), last.before.idle_turns + 1
        self.position = last.before._replace(scores=scores, idle_turns=idle_turns, turn=now.turn, mover=now.mover)

    def _adjust(self, event: Event) -> None:
        """Add a bonus or a penalty as it is recorded, since clubs differ in their rules for these."""
        self.position = self.position._replace(scores=_added(self.position.scores, event.seat, event.points))
        if event.kind in ("going out", "tiles left"):
            self._count_last_tiles(event)
        if self.entries:
            self.entries[-1].adjustments.append(Adjustment(event.seat, event.points, event.kind))

    def _count_last_tiles(self, event: Event) -> None:
        tiles = read_tiles(event.text, self._alphabet, "The last tiles")
        if event.kind == "going out" and (left := self.position.rack_sizes[event.seat]):
            self.doubts.append((event.line, f"The player goes out, but still has {counted(left, 'tile')}."))
        self.position = self.position._replace(over=True)
        if event.kind == "tiles left":
            self._held[event.seat] = tiles
            self._settled.add(event.seat)
            return
        others = set(range(self._options.players)) - {event.seat}
        if len(others) == 1:
            self._held[min(others)] = tiles
        # A player who gains the tiles' value only once takes it from the others, whose lines are still to come.
        transfers = 0 < event.points == tiles[:BLANK] @ self._settings["values"][:BLANK]
        self._settled |= {event.seat} if transfers else {event.seat, *others}


def _added(numbers: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return tuple(number + change * (place == seat) for place, number in enumerate(numbers))
