"""GCG, the format in which players of the classic game keep their records.

`lines.py` parses a file, `scoresheet.py` follows its moves, and `reading.py` makes a transcript of them, with the views
of `positions.py`. `writing.py` goes the other way. `languages.py` settles the letters and tiles for both.
"""

from wordzoo.envs.core.transcripts import TranscriptFormat
from wordzoo.envs.crossword.classic.gcg.positions import complete_view
from wordzoo.envs.crossword.classic.gcg.reading import read_game
from wordzoo.envs.crossword.classic.gcg.writing import write_game

GCG = TranscriptFormat(".gcg", read_game, write_game, complete_view)
