"""The frozen benchmark: its suites, its run and its report."""
