"""Brings stores of earlier formats, and damaged ones, to the present format."""
