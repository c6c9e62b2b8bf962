"""Runs the judge on stored documents, and writes nothing."""
