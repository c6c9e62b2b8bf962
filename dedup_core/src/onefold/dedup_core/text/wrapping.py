"""Tells line breaks that end a paragraph from those that an editor or a mail program put in to fit a width."""

from itertools import pairwise

LINE_BREAKS = "\n\r\u2028\u2029"
_WIDTHS = range(40, 121)  # at which text is wrapped
_FULL_LINE = 0.7  # of the width: a shorter line was ended on purpose
_LINES_FOR_EACH_SIGN = 4  # in wrapped text, at least one line in this many begins in lower case


def unwrapped(text: str) -> str:
    """The text with spaces for the line breaks that only wrap it. Every other character keeps its place."""
    lines = text.split("\n")
    widths = sorted(len(line) for line, after in pairwise(lines) if after[:1].islower())
    if len(widths) * _LINES_FOR_EACH_SIGN < len(lines) or (width := widths[len(widths) // 2]) not in _WIDTHS:
        return text
    return "".join(
        line.replace("\r", " ") + " " if len(line) >= _FULL_LINE * width and after[:1].strip() else line + "\n"
        for line, after in pairwise([*lines, ""])
    )[:-1]
