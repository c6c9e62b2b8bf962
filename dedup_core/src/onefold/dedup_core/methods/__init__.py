"""The four patented methods: segments, sentences, PAT tree and paragraph lengths."""
