"""Networks as policies. Playing a checkpoint needs no torch: only `row_scorer.py` and `reader.py` import it."""
