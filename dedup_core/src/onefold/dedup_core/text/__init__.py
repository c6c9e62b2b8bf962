"""What a text is made of: folded characters, titles and page numbers."""
