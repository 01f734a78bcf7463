"""Playing many games: asking the policies, spreading the work, and saving as it goes."""
