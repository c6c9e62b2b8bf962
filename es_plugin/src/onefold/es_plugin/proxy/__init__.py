"""One hit for each cluster in an application's own searches: as a function, and as an HTTP proxy."""
