"""Finding columns in a user's table: by a name that they gave, or because it is evident."""

import logging
import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from ..errors import InputError
from ..models.words import UNSPACED
from .table import Table

logger = logging.getLogger(__name__)

_PROSE_WORDS = 4
_LISTED_COLUMNS = 40
_NUMBER_OR_DATE = re.compile(r"[-+]?\d[-+\d.,:/ TZ]*")


def fold(name: object) -> str:
    """One spelling for "Review Text", "review_text" and "reviewText"."""
    letters = unicodedata.normalize("NFKD", str(name)).casefold()
    return "".join(filter(str.isalnum, letters)) or letters.strip()


def key_for(cells: Collection[str], column: str) -> str:
    """A row's own spelling of a column, since JSON objects and later files need not agree."""
    if column in cells:
        return column
    return next((name for name in cells if _fold_name(name) == _fold_name(column)), column)


_fold_name = lru_cache(maxsize=20_000)(fold)

TEXT_NAMES = frozenset(
    fold(name)
    for names in (
        "text review review_text review_body review_content reviews_text full_text body content",
        "comment comments comment_text feedback message tweet tweet_text sentence verbatim",
        "texte avis commentaire commentaires texto reseña comentario comentarios testo recensione",
        "commento kommentar rezension bewertungstext tekst recensie opinia κείμενο κριτική σχόλιο",
        "текст отзыв комментарий النص تعليق",
        "评论 评论内容 評論 内容 文本 レビュー 本文 コメント 리뷰",
    )
    for name in names.split()
)


def is_number_or_date(cell: Any) -> bool:
    if isinstance(cell, str):
        return _NUMBER_OR_DATE.fullmatch(cell.strip()) is not None
    return cell is not None


def is_prose(cells: Sequence[Any]) -> bool:
    return _mean_words(cells) >= _PROSE_WORDS


def find_column(table: Table, name: str, *, option: str) -> str:
    """The column that the user named with `option`, whatever its letter case and spacing."""
    if name in table.columns:
        return name
    matches = columns_named(table, {fold(name)})
    if len(matches) == 1:
        return matches[0]
    problem = "several columns like" if matches else "no column"
    raise choose_a_column(table, f"has {problem} {name!r}", option=option)


def find_text_column(table: Table, name: str | None = None) -> str:
    """The named column, or else the only one that has a usual name or holds sentences."""
    if name is not None:
        return find_column(table, name, option="--text-column")
    values = {column: [row.get(column) for row in table.sample] for column in table.columns}
    named = columns_named(table, TEXT_NAMES)
    worded = [column for column in named if _is_free_text(values[column])]
    # JSON objects may spell one key in two ways.
    is_one_key = len(set(map(fold, worded))) == 1 and all(
        len(row.keys() & worded) < 2 for row in table.sample
    )
    if is_one_key:
        return worded[0]
    lengths = {column: _mean_words(values[column]) for column in worded or table.columns}
    # Beside reviews, their titles and the names of products don't count.
    least = max(_PROSE_WORDS, max(lengths.values(), default=0) / 3)
    prose = [column for column, length in lengths.items() if length >= least]
    # A column with a usual name may be empty in all the first rows.
    empty = [column for column in named if not any(values[column])]
    candidates = prose if worded else prose + empty
    if not candidates and len(named or table.columns) == 1:
        candidates = named or table.columns
    if len(candidates) != 1:
        raise choose_a_column(table, "has no evident text column", option="--text-column")
    if candidates != named:
        logger.info("%s: taking the text from the column %r.", table.name, candidates[0])
    return candidates[0]


def columns_named(table: Table, folded_names: Collection[str]) -> list[str]:
    return [column for column in table.columns if fold(column) in folded_names]


def choose_a_column(table: Table, problem: str, *, option: str) -> InputError:
    listed = ", ".join(repr(column[:60]) for column in table.columns[:_LISTED_COLUMNS])
    if len(table.columns) > _LISTED_COLUMNS:
        listed += f" and {len(table.columns) - _LISTED_COLUMNS:,} more"
    return InputError(f"{table.name} {problem}: give {option} one of {listed}.")


def _count_words(cell: Any) -> float:
    if not isinstance(cell, str) or is_number_or_date(cell):
        return 0
    opening = cell[:1_000]
    return len(opening.split()) + len(UNSPACED.findall(opening)) / 2


def _is_free_text(cells: Sequence[Any]) -> bool:
    """A column called "review" or "feedback" may hold stars, or only "Yes" and "No"."""
    worded = [cell for cell in cells if _count_words(cell)]
    is_choice = len(worded) >= 20 and len(set(worded)) <= 5 and not is_prose(worded)
    return bool(worded) and not is_choice


def _mean_words(cells: Sequence[Any]) -> float:
    counts = [_count_words(cell) for cell in cells if cell]
    return sum(counts) / max(len(counts), 1)
