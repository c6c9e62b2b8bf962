"""Tells a program's code from prose in a plain text. In doubt it is code."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

LONGEST_LINE = 500  # characters, in which a line of code shows its syntax

_LINE = re.compile(r"[^\n]+")
_SENTENCE_END = re.compile(r"""(?<!\.)[.!?。！？｡؟۔।…][)"'”’»」』）]*\s*\Z""")
_FENCE = re.compile(r"\s*(?:```|~~~)")
_PROMPT_OR_COMMENT = re.compile(r'\s*(?:>>>|\.\.\. |\$ |#|%|//|/\*|--|<!--|""")')
_SYNTAX = re.compile(r"[={}\\<]|\[ |\w[(\[_]|\s--?[a-z]|[;(\[]\s*\Z|\A\s*[a-z]+\b.*:\s*\Z")
_KEYWORD = re.compile(r"\s*(?:[a-z./@]|[A-Z]{2})")  # no sentence or heading begins so


def in_prose(text: str, sentences: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """Those of the sentences, each a start and an end, that are prose and touch no line of code."""
    edges = [edge for span in _code_lines(text) for edge in span]
    for start, end in sentences:
        touches_code = bisect_right(edges, start) % 2 or bisect_right(edges, start) != bisect_right(edges, end - 1)
        signs = not _ends_sentence(sentence := text[start:end]), "\n" in sentence, bool(_KEYWORD.match(sentence))
        if not touches_code and sum(signs) < 2:  # a heading, a wrapped sentence or one in lower case has one sign
            yield start, end


def _code_lines(text: str) -> Iterator[tuple[int, int]]:
    """The lines between fences, those with a program's syntax, and the whole of an indented block that has one."""
    indented: list[tuple[int, int]] = []  # the block's lines so far, while it has shown no code
    is_fenced = is_code = False
    for line in _LINE.finditer(text):
        words = line[0]
        is_fenced ^= bool(_FENCE.match(words))
        if words[0] not in " \t\r":
            indented, is_code = [], False
        is_code = is_code or is_fenced or bool(_PROMPT_OR_COMMENT.match(words))
        if is_code := is_code or (not _ends_sentence(words) and bool(_SYNTAX.search(words[:LONGEST_LINE]))):
            yield from (*indented, line.span())
            indented = []
        elif words[0] in " \t" or not _ends_sentence(words):  # the line that opens a block is a part of it
            indented.append(line.span())


def _ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-20:]))
