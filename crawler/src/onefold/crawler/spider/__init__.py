"""The ready spider behind `onefold crawl`."""
