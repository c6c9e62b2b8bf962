"""Where `input_file` still looks for `SeenIds`."""

from onefold.crawler.identity.seen import SeenIds

__all__ = ["SeenIds"]
