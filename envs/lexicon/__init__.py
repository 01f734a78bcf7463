"""Word lists, and the index that every game's moves and masks come from."""
