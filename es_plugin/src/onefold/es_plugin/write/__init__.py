"""The write path: records documents, judges them, applies corrections, and commits, in one transaction."""
