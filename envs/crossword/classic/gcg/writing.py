"""One of our games as the text of a GCG file."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from wordzoo.envs.core.transcripts import Views
from wordzoo.envs.core.views import FORFEIT
from wordzoo.envs.crossword.board import notation
from wordzoo.envs.crossword.board.reading import read_board
from wordzoo.envs.crossword.board.records import SIDE
from wordzoo.envs.crossword.classic.gcg.languages import TABLES, distribution_of, letter_rules
from wordzoo.envs.crossword.classic.gcg.lines import RULE_OPTIONS, RULES_LEAD
from wordzoo.envs.crossword.classic.notation import read_exchange, write_move
from wordzoo.envs.crossword.classic.stepping import ClassicRules
from wordzoo.envs.lexicon.languages import KEYWORDS


def write_game(
    rules: ClassicRules, players: Sequence[str], moves: Sequence[tuple[int, str]], positions: Sequence[Views]
) -> str:
    lines, totals = list(_headers(rules, players)), [0] * len(players)

    def add(seat: int, text: str, points: int, sign: str = "+") -> None:
        totals[seat] += points if sign == "+" else -points
        lines.append(f">player_{seat}: {text} {sign}{points} {totals[seat]}")

    for (seat, move), views in zip(moves, positions, strict=False):
        text, points = _written(rules, views[seat], move)
        add(seat, f"{views[seat]['rack']} {text}", points)
        if move.strip().lower() == FORFEIT:
            lines.append("#note The move was illegal or late, and counts as a pass.")
    racks = [view["rack"] for view in positions[-1]]
    if positions[-1][0]["over"]:
        for ending in _ending(rules, racks):
            add(*ending)
    else:
        mover = positions[-1][0]["mover"]
        lines.append(f"#rack{mover + 1} {racks[mover]}")  # MAGPIE refuses a second rack
    return "\n".join(lines) + "\n"


def _headers(rules: ClassicRules, players: Sequence[str]) -> Iterator[str]:
    """There is no `#lexicon`, since other programs would look for a list of that name among their own."""
    yield "#character-encoding UTF-8"
    if distribution := distribution_of(rules.alphabet):
        yield f"#tile-distribution {distribution}"
    names = [" ".join("".join(sign if sign.isprintable() else " " for sign in name).split()) for name in players]
    for seat, name in enumerate(names):
        # MAGPIE refuses two players of one name. Our reader takes the nickname off again.
        distinct = f"{name} (player_{seat})" if names.count(name) > 1 else name
        yield f"#player{seat + 1} player_{seat} {distinct if name else f'player_{seat}'}"
    others = set(RULE_OPTIONS) - {*KEYWORDS, *TABLES}
    changed = rules.options.model_dump(mode="json", include=others, exclude_defaults=True) | letter_rules(rules.options)
    if changed:
        yield f"#description {RULES_LEAD} {json.dumps(changed, ensure_ascii=False)}"


def _written(rules: ClassicRules, view: dict[str, Any], text: str) -> tuple[str, int]:
    """Return a legal move as GCG has it, with a dot for each tile that was on the board, and its score."""
    if text.strip().lower() in (notation.PASS, FORFEIT):
        return "-", 0
    board = read_board(view["board"], rules.alphabet)
    if (exchange := read_exchange(text, rules.alphabet)) is not None:
        return f"-{write_move(board, rules.alphabet, exchange).split()[1]}", 0
    move = notation.read_placement(rules.settings["board"], board, rules.alphabet, text).move
    square, word = write_move(board, rules.alphabet, move).split()
    stride = SIDE if move["down"] else 1
    under = board[int(move["square"]) - int(move["before"]) * stride :: stride]
    dotted = "".join(letter if tile < 0 else "." for letter, tile in zip(word, under, strict=False))
    return f"{square} {dotted}", int(move["score"])


def _ending(rules: ClassicRules, racks: list[str]) -> Iterator[tuple[int, str, int, str]]:
    """Yield the seat, text, points and sign of each line that counts the tiles left."""
    values = [sum(rules.options.letter_values.get(tile, 0) for tile in rack) for rack in racks]
    went_out, transfers = "" in racks, rules.options.going_out == "transfer"
    if went_out:
        yield racks.index(""), f"({''.join(racks)})", sum(values) * (1 if transfers else 2), "+"
    if transfers or not went_out:
        yield from ((seat, f"{rack} ({rack})", values[seat], "-") for seat, rack in enumerate(racks) if rack)
