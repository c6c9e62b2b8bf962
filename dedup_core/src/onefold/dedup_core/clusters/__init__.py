"""Turns verdicts on pairs into clusters, and chooses their representatives."""
