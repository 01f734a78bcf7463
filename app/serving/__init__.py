"""The public JSON API of `wordzoo serve`. `service.py` answers, and `routes.py` and `stdio.py` carry the answers."""
