"""Adds clusters to an index that another tool filled."""
