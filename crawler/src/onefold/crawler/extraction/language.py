"""The language of a text."""

import re
from typing import cast

from resiliparse.parse.lang import detect_fast

SAMPLE_CHARACTERS = 2000  # more does not change the answer
# The detector gives distances to its languages. On short or technical text, several are about as near as the right one.
CLEAR_LEAD = 1.02  # a language is told from the text alone if the next one is so many times as far
PLAUSIBLE = 1.08  # the declared language is believed unless it is so many times as far as the nearest
# Languages with few pages are nearly always a wrong guess, so they count only when the page declares them.
_COMMON = (
    "ar az be bg bn ca cs da de el en es et fa fi fr gu he hi hr hu hy id is it ka kk km kn lt lv mk ml mn mr my ne nl "
    "no pa pl pt ro ru si sk sl sq sr sv sw ta te tl tr uk ur uz vi"
)
# These are known by their letters, also amid code and English terms: the language of each is the first with its share.
_SCRIPTS = (
    ("ja", re.compile("[\u3040-\u30ff]+"), 0.05),
    ("ko", re.compile("[\uac00-\ud7af]+"), 0.1),
    ("zh", re.compile("[\u3400-\u9fff]+"), 0.1),
    ("th", re.compile("[\u0e00-\u0e7f]+"), 0.2),
)
_ANY_SCRIPT = re.compile("[\u0e00-\u0e7f\u3040-\ud7af]")
_SAME = {"nb": "no", "nn": "no", "iw": "he"}


def language_of(text: str, declared: str = "") -> str:
    """An ISO 639-1 code, or "". `declared` is what the page says of itself, which is often only its template's."""
    code = declared.strip().lower().replace("_", "-").partition("-")[0]
    code = _SAME.get(code, code) if len(code) == 2 and code.isascii() and code.isalpha() else ""
    start = max(len(text) - SAMPLE_CHARACTERS, 0) // 2
    sample = text[start : start + SAMPLE_CHARACTERS]
    for language, script, share in _SCRIPTS if _ANY_SCRIPT.search(sample) else ():
        if sum(map(len, script.findall(sample))) >= share * len(sample):
            return "ja" if (language, code) == ("zh", "ja") else language  # a Japanese heading may have no kana
    candidates = [*_COMMON.split(), code]
    found = dict(cast(list[tuple[str, int]], detect_fast(sample, n_results=len(candidates), langs=candidates)))
    found.pop("unknown", None)
    if not found:
        return code
    nearest, *others = found
    if code in found and found[code] <= PLAUSIBLE * found[nearest]:
        return code
    return nearest if not others or found[others[0]] >= CLEAR_LEAD * found[nearest] else ""
