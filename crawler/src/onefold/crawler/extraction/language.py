"""The language of a text."""

from resiliparse.parse.lang import detect_fast

SAMPLE_CHARACTERS = 3000  # more does not change the answer


def language_of(text: str, declared: str = "") -> str:
    """An ISO 639-1 code, or "". `declared` is what the page says of itself, which is often only its template's."""
    start = max(len(text) - SAMPLE_CHARACTERS, 0) // 2
    found, _ = detect_fast(text[start : start + SAMPLE_CHARACTERS])
    code = declared.strip().lower().replace("_", "-").partition("-")[0]
    return str(found) if found != "unknown" else code if len(code) == 2 and code.isalpha() else ""
