"""Finds a day in a line of a page, such as "Posted on 1 March 2026 by Ann"."""

import re

from onefold.crawler.dates import DateOrder, parse_date

SHORTEST_MONTH = 3  # letters of an abbreviation

# As they stand in a date, which in some languages is the genitive. Where two names begin alike, the earlier has the
# abbreviation.
_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "januari februari marts april maj juni juli augusti september oktober november desember",
    "januari februari maret april mei juni juli agustus september oktober november desember",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
    "ledna února března dubna května června července srpna září října listopadu prosince",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου "
    "δεκεμβρίου",
    "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
)
_MONTHS = {
    name[:size]: month
    for names in reversed(_MONTH_NAMES)
    for month, name in enumerate(names.split(), 1)
    for size in range(SHORTEST_MONTH, len(name) + 1)
}
_DAY = re.compile(
    r"""(?<![\d.]) (?:
        (?: (?P<day>[0-3]?\d) (?:st|nd|rd|th|er|[.º°])? [ -]? (?:de[ ]|of[ ])? (?P<month>[^\W\d]{3,12})  # 1st of March
          | \b (?P<month_first>[^\W\d]{3,9}) \.? [ -] (?P<day_after>[0-3]?\d) (?:st|nd|rd|th)?           # March 1st
        ) [.,]{0,2} [ -] (?:de[ ])? (?P<year>(?:19|20)\d\d)
      | (?:19|20)\d\d [ ]?[-/.年년][ ]? \d\d? [ ]?[-/.月월][ ]? \d\d?                                    # 2026-03-01
      | \d\d? [-/.] \d\d? [-/.] (?:19|20)\d\d                                                            # 1.3.2026
      | \d\d? / \d\d? / \d\d                                                     # with dots, this would be a version
    ) (?!\d)""",
    re.VERBOSE,
)


def find_day(line: str, order: DateOrder = "") -> tuple[str, int]:
    """The first day that the line names, and where it stands; or ("", 0)."""
    for found in _DAY.finditer(line):
        written = found[0]
        if name := found["month"] or found["month_first"]:
            written = f"{found['year']}-{_MONTHS.get(name.lower(), 0)}-{found['day'] or found['day_after']}"
        if day := parse_date(written, order):
            return day, found.start()
    return "", 0
