"""Queries, tokens, snippets and collapsed results: the same on every store."""
