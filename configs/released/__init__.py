"""The configs that the first release shipped, so that its runs still resume."""
