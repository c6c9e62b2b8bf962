"""The review queue, and what its answers teach."""
