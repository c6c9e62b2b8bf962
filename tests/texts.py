"""Seeded prose for tests: one seed always gives one text, and two seeds give unrelated texts."""

import random

_SYLLABLES = [start + vowel for start in "bcdfghjklmnprstvwz" for vowel in ("a", "e", "i", "o", "u", "an", "or")]


def words(seed, count):
    chance = random.Random(f"words {seed}")
    return ["".join(chance.choices(_SYLLABLES, k=chance.randint(1, 3))) for _ in range(count)]


def prose(seed, count=300):
    """`count` made-up words, in sentences of twelve and paragraphs of four sentences."""
    all_words = words(seed, count)
    sentences = [" ".join(all_words[at : at + 12]).capitalize() + "." for at in range(0, count, 12)]
    return "\n".join(" ".join(sentences[at : at + 4]) for at in range(0, len(sentences), 4))


def headline(seed):
    return " ".join(words(f"headline {seed}", 6)).capitalize()


def chinese(seed, count=300):
    """`count` Han characters, in sentences of fifteen."""
    chance = random.Random(f"chinese {seed}")
    characters = "".join(chr(chance.randrange(0x4E00, 0x6200)) for _ in range(count))
    return "".join(characters[at : at + 15] + "。" for at in range(0, count, 15))


def edited(text, share, seed=0):
    """The text with that share of its words replaced."""
    chance = random.Random(f"edit {seed}")
    parts = text.split(" ")
    others = words(f"edit {seed}", len(parts))
    return " ".join(other if chance.random() < share else part for part, other in zip(parts, others, strict=True))
