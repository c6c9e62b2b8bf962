"""Turns the hits of any query, on any index of a server, into one result for each cluster."""
