"""What ingest and search need from any store."""
