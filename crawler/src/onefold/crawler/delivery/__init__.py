"""Takes a crawl's items to the store, or to the spool while the store fails."""
