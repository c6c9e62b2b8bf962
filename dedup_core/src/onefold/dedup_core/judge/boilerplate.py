"""Kernels that tell which shared text is no evidence: what unrelated pages, the witnesses, hold too."""

from onefold.dedup_core.fingerprint import layout
from onefold.dedup_core.jit import lean_kernel
from onefold.dedup_core.judge.features import Evidence, Words
from onefold.dedup_core.judge.profile import Nature
from onefold.dedup_core.judge.thresholds import Thresholds


@lean_kernel
def _held_by(holders: Words, rows: int) -> int:
    count = 0
    for at in range(len(holders)):
        count += holders[at] & rows != 0
    return count


@lean_kernel
def template_crowd(own: Words, holders: Words, evidence: Evidence, limits: Thresholds) -> int:
    """The neighbours, as bits, that share all but the lead that the title is about: notices over one disclaimer."""
    lead = holders[: limits.lead * len(holders) // max(own[layout.SIZE], 1)]
    sketch = own[own[layout.FIGURES_END] :]
    echoes, later_echoes = _held_by(sketch[: len(lead)], 1), _held_by(sketch[len(lead) :], 1)
    titled_lead = own[layout.TITLE_IN_TEXT] >= limits.title_in_text
    if titled_lead and later_echoes * len(lead) > limits.off_topic * echoes * (len(sketch) - len(lead)):
        return 0  # the rest of the text is about the title too
    crowd = count = distant = 0
    for row in range(len(evidence)):
        found = evidence[row]
        if found.held <= limits.much:
            distant |= 1 << row
        elif found.titles < limits.titles_agree and 2 * _held_by(lead, 1 << row) < len(lead):
            crowd |= 1 << row
            count += titled_lead or not found.other_site
    # A lead that unrelated pages have too is a site's header.
    return crowd if count >= limits.crowd and 3 * _held_by(lead, distant) < len(lead) else 0


@lean_kernel
def has_variants(evidence: Evidence, limits: Thresholds) -> bool:
    """Whether the document's site has its text under a like title, as shops do: then only the title tells which."""
    for row in range(len(evidence)):
        found = evidence[row]
        twin = found.same_site and found.titled and min(found.held, found.holds) >= limits.most
        if twin and limits.titles_agree <= found.titles < 1:
            return True
    return False


@lean_kernel
def weigh(holders: Words, witnesses: int, evidence: Evidence) -> float:
    """Set each `share` and `weight`: a run counts less for each other witness that holds it.

    Returns the part of the runs that several witnesses hold: one may just quote them.
    """
    for row in range(len(evidence)):
        evidence[row].share, evidence[row].weight = (0.0, 0.0) if witnesses else (evidence[row].held, 1.0)
    if not witnesses or not len(holders):
        return 0.0
    total, boilerplate, at = 0.0, 0, 0
    while at < len(holders):
        # Runs in a row mostly have the same holders, and are weighed together.
        bits, first = holders[at], at
        while at < len(holders) and holders[at] == bits:
            at += 1
        count, left = 1, bits & witnesses
        while left:
            count, left = count + 1, left & (left - 1)
        faded, unfaded = (at - first) / count, (at - first) / max(count - 1, 1)
        total += faded
        boilerplate += (at - first) * (count > 2)
        for row in range(len(evidence) * (bits != 0)):
            holding, testifying = bits >> row & 1, (bits & witnesses) >> row & 1
            evidence[row].share += holding * faded + testifying * (unfaded - faded)
            evidence[row].weight += testifying * (unfaded - faded)
    for row in range(len(evidence)):
        evidence[row].share /= evidence[row].weight + total
        evidence[row].weight = (evidence[row].weight + total) / len(holders)
    return boilerplate / len(holders)


@lean_kernel
def _is_digest(holders: Words, evidence: Evidence, limits: Thresholds) -> bool:
    """A digest holds, in different places, two whole texts that have titles of their own."""
    stories = 0
    for row in range(len(evidence)):
        found = evidence[row]
        if found.size < limits.digest_story and found.holds > limits.much and found.titles < limits.titles_agree:
            for earlier in range(row):
                if stories >> earlier & 1 and (found.title != evidence[earlier].title or not found.title):
                    summed = _held_by(holders, 1 << row) + _held_by(holders, 1 << earlier)
                    if summed < 1.1 * _held_by(holders, 1 << row | 1 << earlier):
                        return True
            stories |= 1 << row
    return False


@lean_kernel
def nature_of(own: Words, words: Words, holders: Words, evidence: Evidence, limits: Thresholds) -> int:
    if own[layout.SIZE] < limits.tiny:
        return Nature.NO_TEXT.value
    addresses, titles, echo = 1, 1, own[layout.TITLE_IN_TEXT]
    for row in range(len(evidence)):
        found = evidence[row]
        if found.same_text or min(found.held, found.holds) > limits.nearly_all:
            if (
                found.same_site
                and found.reason
                and found.titles < 1
                and own[layout.TITLE_IN_TEXT] < limits.title_in_text
            ):
                return Nature.NO_TEXT.value  # one site, one text, other titles: a wall
            addresses += found.same_site and own[layout.PAGE] != words[found.start + layout.PAGE]
            echo = max(echo, words[found.start + layout.TITLE_IN_TEXT])
            new_title = found.titled and found.title != own[layout.TITLE]
            for before in range(row):
                new_title &= found.title != evidence[before].title
            titles += new_title
    if addresses >= limits.crowd and own[layout.SIZE] < limits.error_page:
        return Nature.NO_TEXT.value
    if titles >= limits.wall_titles and echo < limits.title_not_in_text:
        return Nature.NO_TEXT.value  # a wall that many sites use, or of pages that have no URL
    return Nature.DIGEST.value if _is_digest(holders, evidence, limits) else Nature.ARTICLE.value
