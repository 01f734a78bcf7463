"""What all games share: the game interface, the action modes, rewards and seeds."""
