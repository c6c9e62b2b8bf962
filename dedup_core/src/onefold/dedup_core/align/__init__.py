"""Finds where two texts agree and where they differ."""
