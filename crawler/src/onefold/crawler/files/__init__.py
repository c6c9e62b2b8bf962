"""Users' files, read as documents."""
