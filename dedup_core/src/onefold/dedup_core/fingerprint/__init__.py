"""Reads a text once, and writes the fingerprint that stands for it."""
