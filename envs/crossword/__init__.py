"""The crossword games. `board/` is what they all share, and `shared_rack/` has DreamOriginal and 1% Scrabble."""

from wordzoo.envs.crossword.board.solver import best_moves, legal_moves, score_move

__all__ = ["best_moves", "legal_moves", "score_move"]
