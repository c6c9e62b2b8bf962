"""Onefold's search on a server: the part that every index shares, and that for Onefold's own fields."""
