"""Replaces terms with their synonyms, so that a run goes on through a word that a reposting site localised."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from onefold.dedup_core.errors import SettingError
from onefold.dedup_core.method_settings import Synonyms
from onefold.dedup_core.text.folding import Kind, as_text, fold

# Terms of Taiwan and Hong Kong that differ from the mainland's by more than their script.
_REGIONAL = """
電腦:计算机 軟體:软件 硬體:硬件 網際網路:互联网 因特网:互联网 網路:网络 資訊:信息 程式:程序 資料庫:数据库 伺服器:服务器
記憶體:内存 硬碟:硬盘 光碟:光盘 滑鼠:鼠标 螢幕:屏幕 印表機:打印机 晶片:芯片 作業系統:操作系统 數位:数字 寬頻:宽带
部落格:博客 簡訊:短信 搜尋:搜索 使用者:用户 行動電話:手机 智慧型手機:智能手机 人工智慧:人工智能 雷射:激光 奈米:纳米
太空人:宇航员 太空梭:航天飞机 飛彈:导弹 計程車:出租车 的士:出租车 腳踏車:自行车 捷運:地铁 公車:公交车 馬鈴薯:土豆
鳳梨:菠萝 速食麵:方便面 幼稚園:幼儿园 品質:质量 行銷:营销 通膨:通胀 紐西蘭:新西兰 澳洲:澳大利亚 義大利:意大利
雪梨:悉尼 沙烏地:沙特 寮國:老挝 北韓:朝鲜 南韓:韩国 歐巴馬:奥巴马 川普:特朗普 普丁:普京
"""
REGIONAL_TERMS: Synonyms = tuple(re.findall(r"(\w+):(\w+)", _REGIONAL))


def _folded(term: str) -> str:
    return " ".join(as_text(fold(term).codes).split())


def _pattern(term: str) -> str:
    """A term in a script with spaces matches only whole words."""
    kinds, pattern = fold(term).kinds, r"\s+".join(map(re.escape, term.split()))
    return (r"\b" if kinds[0] == Kind.LETTER else "") + pattern + (r"\b" if kinds[-1] == Kind.LETTER else "")


@lru_cache(maxsize=4)
def replacer(synonyms: Synonyms) -> Callable[[str], str]:
    """A function over folded text. The longest term wins, and of two entries for one term, the later."""
    replacements = {_folded(term): _folded(replacement) for term, replacement in synonyms}
    if "" in replacements:
        raise SettingError(f"the synonym {replacements['']!r} replaces an empty term: fill in or remove that row")
    # A replacement stands for itself, or "New York: New York City" would lengthen texts that have the long form.
    replacements = {term: term for term in replacements.values() if term} | replacements
    terms = re.compile("|".join(map(_pattern, sorted(replacements, key=len, reverse=True))))
    return partial(terms.sub, lambda found: replacements[" ".join(found[0].split())])
