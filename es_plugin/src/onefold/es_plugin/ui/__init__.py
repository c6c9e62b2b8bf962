"""The search UI and its JSON API: pages rendered on the server, over any store."""
