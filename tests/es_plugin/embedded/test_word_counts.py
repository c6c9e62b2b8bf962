"""The kernel that counts words, against a plain reference."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.es_plugin.embedded.word_counts import texts_by_word


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("ab1яع  ", max_size=60), max_size=8))
def test_each_text_counts_once_for_each_of_its_words(texts):
    expected = Counter(word for text in texts for word in set(text.split()))
    assert texts_by_word([text.encode() for text in texts]) == expected
