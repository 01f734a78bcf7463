"""The browser page of `wordzoo play`, and its server. Nothing here is public, the HTTP routes included."""
