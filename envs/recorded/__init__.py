"""Game records: their format, replaying them under the rules, and turning them into arrays."""
