"""Studies of the questions that the games' designers raised."""
