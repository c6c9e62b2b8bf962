"""The write path: adds documents, settles their clusters and applies corrections."""
