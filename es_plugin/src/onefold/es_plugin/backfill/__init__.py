"""Clusters an index that another tool fills, and keeps up with its changes."""
