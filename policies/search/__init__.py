"""The policy `search`: one method for each game, none of which needs torch."""
