"""Short lists of words whose meaning the judge knows. Words that mean the same are joined by slashes."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from onefold.dedup_core.jit import inner_kernel
from onefold.dedup_core.text.words import Records, read_words

Lexicon = NDArray[np.uint32]  # rows of a word's hash and the number of its group, which is under 64

# Each makes another vacancy or another product of an otherwise equal title.
_QUALIFIERS = """
    senior/sr/snr junior/jr/jnr lead principal staff chief head deputy assistant associate manager director
    intern/internship/praktikum/stagiaire trainee apprentice ii iii iv
    upgrade/upg/upgr upsell renewal academic/education/educational/student pro/professional premium deluxe
    standard/std enterprise ultimate plus max mini lite ultra refurbished
"""
# Writers spell small numbers out: in English, German, French, Spanish, Russian and Chinese.
_NUMBERS = """
    1/i/one/一 2/ii/two/zwei/deux/dos/два/две/二/两 3/iii/three/drei/trois/tres/три/三
    4/iv/four/vier/quatre/cuatro/четыре/四
    5/five/fünf/cinq/cinco/пять/五 6/six/sechs/seis/шесть/六 7/seven/sieben/sept/siete/семь/七
    8/eight/acht/huit/ocho/восемь/八 9/nine/neun/neuf/nueve/девять/九
    10/ten/zehn/dix/diez/десять/十 eleven/elf/onze twelve/zwölf/douze/doce thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    first second third fourth fifth sixth seventh eighth ninth tenth
"""
# The "t" is that of "can't".
_NEGATIONS = """
    not/no/never/t/cannot/without/nicht/kein/keine/nie/ohne/pas/jamais/sans/nunca/sin/non/niet/не/нет/без/لا/不/没/未/无
"""
_WEEKDAYS = "monday/tuesday/wednesday/thursday/friday/saturday/sunday/today/yesterday"


class Lexicons(NamedTuple):
    qualifiers: Lexicon
    numbers: Lexicon
    negations: Lexicon
    weekdays: Lexicon


def _lexicon(listed: str) -> Lexicon:
    words, _, bounds = read_words(listed.split())
    groups = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint32), np.diff(bounds))
    return np.column_stack([words["hash"][: bounds[-1]], groups])


@cache
def lexicons() -> Lexicons:
    return Lexicons(*map(_lexicon, (_QUALIFIERS, _NUMBERS, _NEGATIONS, _WEEKDAYS)))


@inner_kernel
def groups_in(words: Records, lexicon: Lexicon) -> u64:
    """A bit for each group of the lexicon that has one of the words."""
    groups = u64(0)
    for at in range(len(words)):
        for row in range(len(lexicon)):
            groups |= u64(words[at].hash == lexicon[row, 0]) << u64(lexicon[row, 1])
    return groups


@inner_kernel
def bits_in(bits: u64) -> int:
    count = 0
    while bits:
        bits, count = bits & (bits - u64(1)), count + 1
    return count
