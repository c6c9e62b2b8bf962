"""Pages that show what the store holds: clusters, documents, comparisons, corrections and the overview."""
