"""The crossword games. They share `board/`. `shared_rack/` has DreamOriginal and 1% Scrabble, beside `classic/`."""

from wordzoo.envs.crossword.board.solver import best_moves, legal_moves, score_move

__all__ = ["best_moves", "legal_moves", "score_move"]
