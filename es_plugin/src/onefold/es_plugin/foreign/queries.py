"""The query DSL of a search plan, on another tool's own fields and by its own analysers."""

import re
from collections.abc import Sequence

from onefold.dedup_core.errors import InputError
from onefold.es_plugin.foreign.labels import SITE, number_of
from onefold.es_plugin.foreign.schema import DATES, KEYWORDS, NUMBERS, TEXTS, Schema
from onefold.es_plugin.query.clauses import Clause, Query
from onefold.es_plugin.query.fields import Filter
from onefold.es_plugin.server.connection import Json
from onefold.es_plugin.server.queries import all_of, any_of, own_filters, published_within
from onefold.es_plugin.storage.backend import Plan

MOST_CLAUSES = 900  # words times fields; servers allow 1,024
MOST_OTHER_FIELDS = 16  # searched beside the title and the text: each costs a look-up for every word
TITLE_BOOST = 0.5  # the title's score is added to the text's, and BM25 scores a word in a short field high already
OTHER_FIELDS_BOOST = 0.5
FORM_DISCOUNT = 0.8  # the engine takes a rare form of a common word for a rare word
FORMS_TOGETHER = 0.2  # of the scores of a word's further forms in a document
COMPARABLE = KEYWORDS | NUMBERS | DATES | {"boolean"}
DATE_FORMAT = "strict_date_optional_time"

_PLAIN_HOST = re.compile(r"[a-z0-9.:-]+")


class _Words:
    """Builds the query for a clause, on as many of the fields as `count` words leave room for."""

    def __init__(self, schema: Schema, count: int) -> None:
        names, room = schema.fields, MOST_CLAUSES // max(count, 1)
        # A sub-field is the same text under another analyser.
        self._titles, self._texts = (schema.variants(name, TEXTS) or [name] for name in (names.title, names.text))
        if len(self._titles + self._texts) > room:
            self._titles, self._texts = self._titles[:1], self._texts[:1]
        others = [name for name in schema.own_fields() if name not in names and _has_words(schema, name)]
        self._others = others[: max(min(room - len(self._titles + self._texts), MOST_OTHER_FIELDS), 0)]

    def clause(self, clause: Clause, *, required: bool = False) -> Json:
        """A stop word, which the analyser drops, neither finds nor excludes: if `required`, every document has it."""
        typed, *others = clause.forms
        forms = [self._anywhere(clause.typed, 1.0, prefix=typed.term.prefix, stop_words_match=required)]
        forms += [
            self._anywhere(form.typed or " ".join(form.term.tokens), form.weight * FORM_DISCOUNT) for form in others
        ]
        return {"dis_max": {"queries": forms, "tie_breaker": FORMS_TOGETHER, "boost": clause.weight}}

    def _anywhere(self, words: str, boost: float, *, prefix: bool = False, stop_words_match: bool = False) -> Json:
        match = {"query": words, "type": "phrase_prefix" if prefix else "phrase", "lenient": True}
        places: list[Json] = [
            match | {"fields": self._titles, "boost": TITLE_BOOST},
            match | {"fields": self._texts, "zero_terms_query": "all" if stop_words_match else "none"},
        ]
        if self._others and not prefix:
            places.append(match | {"fields": self._others, "boost": OTHER_FIELDS_BOOST})
        return {"bool": {"should": [{"multi_match": place} for place in places], "boost": boost}}


def holding(schema: Schema, query: Query) -> Json:
    """Documents that have the query's words."""
    required, optional, bonus, excluded = ([clause for clause in part if clause.typed] for part in query)
    words = _Words(schema, sum(len(form.term.tokens) for part in query for one in part for form in one.forms))
    must = [words.clause(clause, required=True) for clause in required]
    if query.optional:
        must.append(any_of(list(map(words.clause, optional))))
    clauses = {"must": must or [{"match_all": {}}], "should": list(map(words.clause, bonus))}
    return {"bool": clauses | {"must_not": list(map(words.clause, excluded))}}


def matching(schema: Schema, plan: Plan, *, labelled: bool, patterns: bool) -> Json:
    """All that the plan finds, and perhaps documents of other sites.

    `labelled` says whether the labels are this store's, and `patterns` whether the server allows regular expressions.
    """
    search = plan.search
    filters = own_filters(plan)
    for conditions in plan.filters.values():
        for ranges in conditions:
            filters.append(any_of([all_of(*(_comparison(schema, one) for one in keys.filters)) for keys in ranges]))
    if search.since or search.until:
        filters.append(published_within(plan, date_field(schema)))
    if plan.names_sites:  # a label does not tell a site's domain
        filters += _on_sites(schema, [*search.sites, *plan.domains], labelled and not plan.domains, patterns)
    words = holding(schema, plan.query) if isinstance(search.query, str) else dict(search.query)
    return {"bool": {"must": words, "filter": filters}}


def sorting(schema: Schema, plan: Plan) -> Json:
    """Empty for the order by score."""
    if plan.sort_column:
        name, descending = column(schema, plan.sort_column.field), plan.descending
    elif schema.fields.published and (plan.search.sort == "date" or (plan.browses and not plan.search.collapse)):
        name, descending = schema.fields.published, True
    else:
        return {}
    order = {"order": "desc" if descending else "asc", "missing": "_last", "unmapped_type": schema.type_of(name)}
    return {"sort": [{name: order}]}


def column(schema: Schema, name: str) -> str:
    """The field or sub-field by which the engine can sort and count."""
    for variant in schema.variants(name, COMPARABLE):
        if schema.mapped[variant].aggregatable:
            return variant
    raise InputError(f"{schema.address} cannot sort or count by {name!r}: it needs a keyword, number or date mapping")


def date_field(schema: Schema) -> str:
    if not schema.fields.published:
        raise InputError(f"no date field was named for {schema.address}: name one, or search without dates")
    return schema.fields.published


def _has_words(schema: Schema, name: str) -> bool:
    return schema.type_of(name) in TEXTS | KEYWORDS and schema.mapped[name].searchable


def _comparison(schema: Schema, wanted: Filter) -> Json:
    """Values compare as the index has mapped them."""
    name, typed = wanted.field, wanted.value
    bounds = {"=": ("gte", "lte"), ">=": ("gte",), "<=": ("lte",)}[wanted.operator]
    variant = next(iter(schema.variants(name, COMPARABLE)), name)
    kind = schema.type_of(variant)
    if kind in NUMBERS:
        if wanted.number is None:
            raise InputError(f"{name!r} holds numbers in {schema.address}, and {typed!r:.80} is none: correct it")
        return {"range": {variant: dict.fromkeys(bounds, wanted.number)}}
    if kind in DATES:
        moment = f"{typed}||/d" if len(typed) == len("2026-03-01") else typed
        return {"range": {variant: dict.fromkeys(bounds, moment) | {"format": DATE_FORMAT}}}
    if kind == "boolean":
        return {"term": {variant: typed.lower()}}
    if wanted.operator == "=" and kind in KEYWORDS:
        # The engine ignores the case of ASCII letters only.
        spellings = dict.fromkeys((typed, typed.lower(), typed.title(), typed.upper()))
        return any_of([{"term": {variant: {"value": one, "case_insensitive": True}}} for one in spellings])
    if wanted.operator == "=":
        return {"match_phrase": {name: typed}}
    if wanted.number is not None or kind not in KEYWORDS:
        raise InputError(
            f"{name!r} is mapped as text in {schema.address}, which cannot compare it with {typed!r:.80}: filter it "
            "with =, or map it as a number"
        )
    return {"range": {variant: dict.fromkeys(bounds, typed)}}


def _on_sites(schema: Schema, sites: Sequence[str], labelled: bool, patterns: bool) -> list[Json]:
    """Leaves out what the engine can tell is on other sites."""
    by_url = []
    keyword = next(iter(schema.variants(schema.fields.url, frozenset({"keyword"}))), "")
    if patterns and keyword and schema.mapped[keyword].searchable and all(map(_PLAIN_HOST.fullmatch, sites)):
        urls = (f'[^/]*//[^/]*"{site}".*' for site in sites)
        either: list[Json] = [{"regexp": {keyword: {"value": one, "case_insensitive": True}}} for one in urls]
        # A URL that is longer than the mapping's `ignore_above` is not in the field.
        by_url = [any_of([*either, {"bool": {"must_not": {"exists": {"field": keyword}}}}])]
    if not labelled:
        return by_url
    by_label = {"terms": {SITE: list(map(number_of, sites))}}
    return [any_of([by_label, {"bool": {"must_not": {"exists": {"field": SITE}}, "filter": by_url}}])]
