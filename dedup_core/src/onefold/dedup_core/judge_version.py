"""The version of the default judge. A store records it, and is fingerprinted and judged again when it changes."""

# Raise it with any change to the fingerprints, the features, the rules, the scorer or the order of representatives.
JUDGE_VERSION = 2
