"""The report: one self-contained page on what was folded and why, with an audit of crawled sites."""
