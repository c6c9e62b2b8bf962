"""Two short lists of words whose meaning the judge knows. Words that mean the same are joined by slashes."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from onefold.dedup_core.text.words import read_words

Lexicon = NDArray[np.uint32]  # rows of a word's hash and the number of its group, which is under 64

# Each makes another vacancy or another product of an otherwise equal title.
_QUALIFIERS = """
    senior/sr/snr junior/jr/jnr lead principal staff chief head deputy assistant associate manager director
    intern/internship/praktikum/stagiaire trainee apprentice ii iii iv
    upgrade/upg/upgr upsell renewal academic/education/educational/student pro/professional premium deluxe
    standard/std enterprise ultimate plus max mini lite ultra refurbished
"""
# Writers spell small numbers out: in English, German, French, Spanish and Russian.
_NUMBERS = """
    one two/zwei/deux/dos/два/две three/drei/trois/tres/три four/vier/quatre/cuatro/четыре five/fünf/cinq/cinco/пять
    six/sechs/seis/шесть seven/sieben/sept/siete/семь eight/acht/huit/ocho/восемь nine/neun/neuf/nueve/девять
    ten/zehn/dix/diez/десять eleven/elf/onze twelve/zwölf/douze/doce thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    first second third fourth fifth sixth seventh eighth ninth tenth i ii iii iv
"""


def _lexicon(listed: str) -> Lexicon:
    words, _, bounds = read_words(listed.split())
    groups = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint32), np.diff(bounds))
    return np.column_stack([words["hash"][: bounds[-1]], groups])


@cache
def qualifiers() -> Lexicon:
    return _lexicon(_QUALIFIERS)


@cache
def numbers() -> Lexicon:
    return _lexicon(_NUMBERS)
