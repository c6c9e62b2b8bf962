"""Learns from a user's answers what counts as a copy in their collection. See docs/learning.md."""
