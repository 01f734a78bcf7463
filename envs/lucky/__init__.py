"""LUCKY: a card game of laying and extending words, with hidden hands."""
