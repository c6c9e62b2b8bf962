"""The points that stand for a field's values, against the comparison of their keys."""

from ipaddress import IPv6Address
from operator import ge, gt, le, lt

from hypothesis import given, settings
from hypothesis import strategies as st

from onefold.dedup_core.document import Document
from onefold.es_plugin.query.fields import Filter, field_values, range_of
from onefold.es_plugin.server.ranges import STEP, points_of, within

OPERATORS = {"gte": ge, "gt": gt, "lte": le, "lt": lt}
# Texts that agree up to, and around, the end of a step.
texts = st.builds(lambda alike, rest: "m" * alike + rest, st.integers(1, 2 * STEP + 1), st.text("amzé", max_size=3))


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(texts, texts, texts, st.booleans())
def test_a_value_has_a_point_in_a_range_exactly_if_its_key_is_in_it(text, low, high, equal):
    (value,) = field_values(Document("a", "", extra={"x": text}))
    keys = range_of(Filter("x", "=" if equal else ">=", low, None))
    keys = keys if equal else keys._replace(high=range_of(Filter("x", "<=", high, None)).high)
    found = any(
        all(OPERATORS[name](IPv6Address(point), IPv6Address(bound)) for name, bound in bounds.items())
        for point in points_of(value)
        for bounds in (query["range"]["onefold.points"] for query in within(keys))
    )
    assert found == (keys.low <= value.key <= keys.high)
