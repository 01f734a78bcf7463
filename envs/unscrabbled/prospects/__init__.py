"""Prospects: the long words that a grid is closest to holding.

A prospect is a word with a few paths of cells on which it could end up. A tile never leaves its column or passes
another, so once a path is fixed, each column can be judged alone:

    now     path          The column must hold N and, just above it, G. It has an N, but two tiles too high, so
     R       .            two of the three tiles beneath are *buried*: they must be cleared first. There is no G
     N       .            above the N, so that letter is *missing*, and must fall in.
     U       G
     K       N
     O       .

`columns.py` prices a column, `finding.py` and `tracing.py` find the words and their paths, `reach.py` asks which words
could dig, `advancing.py` picks the moves, `describing.py` and `observer.py` show it all, `lines.py` serves a
search, and `explaining.py` tells a person. The prices only decide what is shown.
"""
