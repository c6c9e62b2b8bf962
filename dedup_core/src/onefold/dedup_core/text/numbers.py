"""Numbers as people write them: "1,299.50", "1.299,50 €", "CHF 1'299", "-$4" or "12 kg"."""

import re
from typing import NamedTuple

LONGEST_NUMBER = 64  # characters, with its unit; anything longer is prose

_NUMBER = re.compile(
    r"""(?P<sign>[-+−]?) (?P<prefix>(?:[A-Za-z]{0,3}[^\w\s+.,−-]|[A-Z]{3})\s?)? (?P<later_sign>[-+−]?) (?=\.?[0-9])
    (?P<whole>
        [1-9][0-9]{0,2} (?P<grouping>[.,'’\s]) [0-9]{3} (?:(?P=grouping)[0-9]{3})*
      | [1-9][0-9]? (?:,[0-9]{2})+ ,[0-9]{3}  # lakhs and crores
      | [0-9]*
    )
    (?: (?!(?P=grouping)) (?P<mark>\.|,(?=[0-9])) (?P<fraction>[0-9]*) )?
    (?P<exponent>(?<=[0-9])[eE][-+][0-9]{1,2})? (?P<suffix>\D*)""",
    re.VERBOSE,
)
_FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－＄￥", "0123456789.,+-$¥")
_OTHER_MARK = {".": ",", ",": "."}


class Number(NamedTuple):
    value: float  # where it is ambiguous, as read with a decimal point
    whole: str  # the digits before the decimal mark
    unit: str  # whatever stands before and after it
    decimal_mark: str  # "." or "," if the spelling proves one, as "12,5" and "1.000.000" both prove the comma
    ambiguous: bool  # such as "2.500" or "2,500", which is 2.5 in some countries and 2500 in others


def parse_number(text: str) -> Number | None:
    if len(text) > LONGEST_NUMBER or not (found := _NUMBER.fullmatch(_narrow(text).strip())):
        return None
    sign, grouping, mark = found["sign"] + found["later_sign"], found["grouping"], found["mark"] or ""
    if len(sign) > 1:
        return None
    whole, fraction = found["whole"], found["fraction"] or ""
    ambiguous = grouping in _OTHER_MARK and not mark and whole.count(grouping) == 1
    if ambiguous and grouping == ".":
        whole, _, fraction = whole.partition(".")
    whole = re.sub(r"\D", "", whole)
    value = float(f"{sign.replace('−', '-')}{whole}.{fraction}0{found['exponent'] or ''}")
    unit = (found["prefix"] or "").strip() + found["suffix"].strip()
    return Number(value, whole, unit, "" if ambiguous else mark or _OTHER_MARK.get(grouping, ""), ambiguous)


def with_decimal_comma(ambiguous: str) -> str:
    """Respells "2.500" as "2500" and "2,500" as "2,5000": the same values to their writer, and to everybody else."""
    return re.sub(
        r"(?<=[0-9])(?:\.([0-9]{3})|(,[0-9]{3}))", lambda found: found[1] or found[2] + "0", _narrow(ambiguous)
    )


def _narrow(text: str) -> str:
    return text if text.isascii() else text.translate(_FULL_WIDTH)
