"""The home of shipped weights, each in a folder with its card."""
