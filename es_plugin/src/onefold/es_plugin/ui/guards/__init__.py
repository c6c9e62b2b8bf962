"""Middleware that decides which requests are answered, and how much time they may take."""
