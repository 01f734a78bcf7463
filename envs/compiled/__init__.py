"""What every numba kernel is built from: decorators, the code cache, bit tricks, randomness and threads."""
