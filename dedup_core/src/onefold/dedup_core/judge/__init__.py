"""Decides whether two documents are copies."""
