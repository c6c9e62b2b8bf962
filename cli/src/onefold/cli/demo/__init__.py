"""`onefold demo` and the sample sites that it crawls."""
