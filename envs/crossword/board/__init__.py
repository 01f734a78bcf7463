"""What every crossword game shares: the board, the move generator, scoring and notation.

Nothing here knows whose rack it is given, how turns go or who is paid.
"""
