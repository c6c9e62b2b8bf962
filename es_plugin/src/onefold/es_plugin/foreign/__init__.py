"""An index that another tool fills: reading and searching it, and keeping clusters beside it."""
