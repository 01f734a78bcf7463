"""Networks as policies: checkpoints and their cards, the shipped architectures, and a user's MaskablePPO."""
