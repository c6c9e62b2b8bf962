"""Turns values into HTML, for the server's pages and for the report."""
