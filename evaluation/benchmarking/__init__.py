"""The frozen benchmark: its suite, its run and its report."""
