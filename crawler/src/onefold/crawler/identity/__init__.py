"""Which stored document an arriving one replaces, if any. Crawls and files follow the same policy."""
