"""What searches share, and the algorithms that know no game. None needs torch."""
