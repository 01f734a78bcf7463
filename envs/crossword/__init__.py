"""DreamOriginal and 1% Scrabble: everyone plays from one rack on one crossword board."""

from wordzoo.envs.crossword.solver import best_moves, legal_moves, score_move

__all__ = ["best_moves", "legal_moves", "score_move"]
