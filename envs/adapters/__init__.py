"""The PettingZoo and Gymnasium faces of a `GameBatch`."""
