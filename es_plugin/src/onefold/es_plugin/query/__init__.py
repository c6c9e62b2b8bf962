"""Turns texts into the tokens that stores index, and query strings into terms."""
