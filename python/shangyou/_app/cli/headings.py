"""What the headings of a table mean, in English and Chinese, and which are misspelt."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from difflib import SequenceMatcher
from functools import lru_cache

import shangyou as sy

_SETTINGS = {
    "game": "gamename 玩法 游戏",
    "seat": "座位",
    "objective": "目标",
    "turn": "tomove toplay mover whoseturn first firstplayer firsttomove starts starter nextplayer "
    "currentplayer 先手 先手方 先出 谁先出 轮到 轮到谁 该谁出 当前玩家",
    "to_beat": "lastplay lastmove lastplayed lastcards previousplay previousmove prevplay ontable "
    "onthetable 上家出牌 上家出的牌 对手出牌 对方出牌 上一手 上一手牌 上手牌 "
    "桌面 桌面牌 要压 要压的牌",
    "by": "playedby lastplayer 上一手玩家",
    "bombs": "炸弹数 已出炸弹",
    "level": "levelcard trumprank 级牌 级别 打几",
    "trump": "trumps trumpsuit 主 主牌 主花色 主牌花色 将牌",
    "dealer": "banker declarer 庄 庄家",
    "kitty": "buried bottom bottomcards 底牌",
    "points": "attackerpoints 得分 已得分 闲家得分",
    "trick": "currenttrick 本轮 本轮出牌",
}
SYNONYMS = {name: setting for setting, names in _SETTINGS.items() for name in names.split()}

_PEASANT, _OPPONENT = "peasant|farmer|农民", "opponent|opp|对手|对方|对家"
_OTHER = f"(?:{_PEASANT}|{_OPPONENT})"
_OF_HAND = "(?:s?hand|s?cards|的?手牌)?"
_NUMBERED = re.compile(rf"(?:hand|seat|player|cards|p|h|手牌|玩家|座位)(\d\d?){_OF_HAND}")
_ROLES = {
    role: re.compile(f"(?:{names}){_OF_HAND}")
    for role, names in {
        "landlord": "landlord|地主",
        "me": "me|my|mine|hand|cards|我|我方|自己|手牌",
        "next": f"(?:landlord|{_PEASANT})?down|(?:地主|农民)?下家|{_OTHER}[1a甲一]",
        "previous": f"(?:landlord|{_PEASANT})?up|(?:地主|农民)?上家|{_OTHER}[2b乙二]",
        "peasant": _PEASANT,
        "opponent": f"{_OPPONENT}|后手",
        "you": "you|your|你",
    }.items()
}
# Where a role sits among the hands, if its name says.
PLACES = {"landlord": 0, "me": 0, "next": 1, "previous": -1}

POSITION = re.compile("position|hands|puzzle|endgame|deal|局面|残局|牌局|题目")
NOTE = re.compile(
    "(?:puzzle|problem|position|case|test|deal|row|serial|expected|correct|best|winning|node)?"
    "(?:id|no|number|index|row|line|name|title|note|comment|remark|value|result|verdict|win|winner|"
    "answer|solution|expected|best|count|node|date|time|seconds|difficulty|source|seed)s?|"
    "(?:expected|correct|best|winning)(?:move|play|lead)s?|game(?:id|no|number)|"
    r"puzzle|problem|deal|size|unnamed\d*|"
    "序号|编号|题号|题目|关卡|名称|备注|说明|结果|答案|解法|最佳出法|胜负|胜者|日期|难度|来源"
)


def column_name(heading: str) -> str:
    """Its letters and digits, in the form in which headings are compared."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


def owner(name: str) -> int | str | None:
    """Whose hand a column of this name holds: the number of a seat, or a role."""
    if numbered := _NUMBERED.fullmatch(name):
        return int(numbered[1])
    return next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)


def names_hands(row: list[str]) -> bool:
    """Whether this row is a header that says where the hands are."""
    names = [*map(column_name, row)]
    return sum(owner(name) is not None for name in names) > 1 or any(map(POSITION.fullmatch, names))


@lru_cache(maxsize=4096)
def is_jumbled(typed: str, name: str) -> bool:
    """The same letters, whatever their case, their order after the first, or the gaps."""
    ours, theirs = column_name(typed), column_name(name)
    return ours[:1] == theirs[:1] and sorted(ours) == sorted(theirs)


@lru_cache(maxsize=4096)
def is_near(typed: str, name: str) -> bool:
    """Also a letter more, fewer or changed. Short words are too often near by chance."""
    ours, theirs = column_name(typed), column_name(name)
    close = len(ours) > 3 and abs(len(ours) - len(theirs)) <= 1
    return is_jumbled(typed, name) or (close and SequenceMatcher(None, ours, theirs).ratio() >= 0.8)


def refuse_misspelt(
    typed: Iterable[str],
    names: Collection[str],
    alike: Callable[[str, str], bool] = is_jumbled,
    place: str = "",
) -> None:
    for text in typed:
        if text not in names and (meant := next((n for n in names if alike(text, n)), None)):
            raise sy.Error(
                f'"{text[:40]}" would be ignored: write "{meant}"{place}, or rename a note'
            )
