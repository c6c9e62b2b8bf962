"""Lengths (CN105893503): finds the pages that copy a library of originals."""
