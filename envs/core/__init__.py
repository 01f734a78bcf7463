"""What all games share: the parts that a game is composed of, the action modes, rewards and seeds."""
