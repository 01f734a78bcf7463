"""The benchmark suites, and the shipped policies' results on them."""
