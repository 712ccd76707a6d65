"""One cell's verdict on a text: stars as people type them, or a label in words."""

import math
import re
import unicodedata
from typing import Any, NamedTuple

from ..files.columns import fold
from ..labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE, only
from ..training.clauses import Shares


class Stars(NamedTuple):
    """A number, whose meaning depends on the scale of its column."""

    value: float
    out_of: float | None = None


Rating = Stars | Shares

_NAMES = {
    POSITIVE: "positive pos p positif positivo positiva positiv positief pozytywny pozitivní "
    "θετικό θετική позитивный положительный إيجابي 正面 积极 好评 ポジティブ 긍정 "
    "good like praise 👍 +",
    NEGATIVE: "negative neg n négatif negativo negativa negativ negatief negatywny negativní "
    "αρνητικό αρνητική негативный отрицательный سلبي 负面 消极 差评 ネガティブ 부정 "
    "bad dislike complaint 👎",
    NEUTRAL: "neutral neu neut neutre neutro neutra neutrale neutraal neutralny neutrální "
    "ουδέτερο ουδέτερη нейтральный محايد 中性 中立 中评 ニュートラル 중립 objective",
}
_LABELS = {fold(name): label for label, names in _NAMES.items() for name in names.split()}
_MIXED = {fold(name) for name in ("mixed", "conflict", "mitigé", "mixto", "misto", "gemischt")}
_EVENLY_MIXED = (0.25, 0.25, 0.5)
# Numbers, since "yes" may answer "Would you recommend us?" or "Is this a complaint?".
_ANSWERS = {"yes": 1, "true": 1, "no": 0, "false": 0}
_MISSING = {"", "-", "–", "—", "?", "na", "nan", "none", "null", "unrated", "notrated", "☆☆☆☆☆"}

_DEGREE = re.compile(r"^(?:very|strongly|somewhat|slightly|label)")
_DRAWN = re.compile(r"([★⭐🌟*]*)(½?)([☆✩]*)")
_NUMBER = r"\d+(?:\.\d+)?(?:e[-+]\d\d)?"
_WORDS = r"[^\W\d_][^\d]*"
_NUMBERED = re.compile(
    rf"(?:(?:rated|rating|label)[\s:_]*|[★⭐]\s*)?(?P<value>[-+]?{_NUMBER})\s*"
    rf"(?:(?:/|{_WORDS})\s*(?P<out_of>{_NUMBER})|(?P<percent>%))?"
    # Not "4-May", which is what a spreadsheet makes of "4/5".
    rf"\s*(?:[★⭐*]|-stars?|(?:[-–:=]\s+|\()?{_WORDS})?"
)
_LONGEST = 60


def parse_label(name: Any) -> str | None:
    """The label that a word stands for, in any letter case."""
    return _LABELS.get(_DEGREE.sub("", fold(name)))


def parse_rating(cell: Any) -> Rating | None:
    """None for a cell that gives no verdict. Raises `ValueError` for one that makes no sense."""
    match cell:
        case None | []:
            return None
        case bool() | int() | float():
            return Stars(float(cell)) if math.isfinite(cell) else None
        case [choice]:  # Prodigy's `accept`
            return parse_rating(choice)
        case dict():
            return _parse_cats(cell)
    return _parse_typed(str(cell).strip())


def _parse_cats(cats: dict[Any, Any]) -> Shares | None:
    given = {parse_label(name): share for name, share in cats.items()}
    shares = [given.get(label) or 0 for label in LABELS]
    is_numeric = all(isinstance(share, int | float) and 0 <= share <= 1 for share in shares)
    if not is_numeric or (cats and given.keys() == {None}):
        raise ValueError(cats)
    return tuple(share / sum(shares) for share in shares) if any(shares) else None


def _parse_typed(typed: str) -> Rating | None:
    if len(typed) > _LONGEST:
        raise ValueError(typed)
    word = fold(typed)
    if word in _MISSING:
        return None
    if label := parse_label(word):
        return only(label)
    if word in _MIXED:
        return _EVENLY_MIXED
    if word in _ANSWERS:
        return Stars(_ANSWERS[word])
    if stars := _parse_drawn(typed) or _parse_numbered(typed):
        return stars
    raise ValueError(typed)


def _parse_drawn(typed: str) -> Stars | None:
    drawn = _DRAWN.fullmatch(re.sub(r"[\s\ufe0f]", "", typed))
    if drawn is None:
        return None
    full, half, empty = map(len, drawn.groups())
    if not (full or half):  # hollow stars alone are a count to some, and a zero to others
        return None
    return Stars(full + half / 2, full + half + empty if empty else None)


def _parse_numbered(typed: str) -> Stars | None:
    plain = re.sub(r"\s*½", ".5", typed).replace("−", "-").replace("\ufe0f", "")
    found = _NUMBERED.fullmatch(unicodedata.normalize("NFKC", plain).lower().replace(",", "."))
    if found is None:
        return None
    value = float(found["value"])
    if not (found["percent"] or found["out_of"]):
        return Stars(value)
    out_of = float(found["out_of"] or 100)
    return Stars(value, out_of) if out_of > 1 and 0 <= value <= out_of else None
