"""The search layer: stores, ingest, collapse and rescore, and the search UI."""
