"""Finding the column that holds a table's stars or labels."""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError
from ..files.columns import choose_a_column, find_column, fold
from ..files.table import Table
from .ratings import Rating, Stars, parse_rating

OPTION = "--label-column"

# Endings, so that "overall_rating" and "Review Stars" count but "rating_count" doesn't.
_USUAL = tuple(
    fold(name)
    for names in (
        "rating ratings star stars label labels sentiment polarity overall accept",
        "étoiles estrellas estrelas stelle sterne sterren bewertung valoración valutazione voto",
        "calificación puntuación avaliação sentimiento sentimento etiqueta ocena hodnocení",
        "βαθμολογία αστέρια оценка рейтинг التقييم 评分 星级 标签 評価 평점 별점",
    )
    for name in names.split()
)
# These are as often a model's confidence, a count of votes or a remark.
_POSSIBLE = ("score", "note", "nota", "grade", "class", "target", "nps", "csat")


def find_label_column(table: Table, name: str | None, *, has_spans: bool) -> str | None:
    """The named column, or the only evident one. Beside spans, there need be none."""
    if name is not None:
        return find_column(table, name, option=OPTION)
    cells = {column: [row.get(column) for row in table.sample] for column in table.columns}
    ratings = {column: _ratings(values) for column, values in cells.items()}
    rated = [column for column in table.columns if ratings[column]]
    usual = [column for column in table.columns if fold(column).endswith(_USUAL)]
    ranks = [
        [column for column in rated if column in usual or _are_annotated_cats(cells[column])],
        [column for column in rated if _speak_for_themselves(cells[column], ratings[column])],
    ]
    if not has_spans:
        ranks.append([column for column in rated if fold(column).endswith(_POSSIBLE)])
        ranks.append(usual)  # empty in the first rows, or in words that get their own message
    candidates = next(filter(None, ranks), [])
    if len(candidates) > 1:
        names = " and ".join(map(repr, candidates))
        raise InputError(f"{table.name} has ratings in {names}: choose one with {OPTION}.")
    return next(iter(candidates), None)


def no_annotations(table: Table) -> InputError:
    return choose_a_column(table, "has no evident stars, labels or spans", option=OPTION)


def _ratings(cells: Sequence[Any]) -> list[Rating]:
    """The column's ratings, or none if most of what it holds is something else."""
    ratings: list[Rating] = []
    others = 0
    for cell in cells:
        try:
            ratings += filter(None, [parse_rating(cell)])
        except (ValueError, OverflowError):
            others += 1
    return ratings if len(ratings) > others else []


def _are_annotated_cats(cells: Sequence[Any]) -> bool:
    """Probabilities are a model's guesses, as in the output of `analyze`."""
    filled = [cell for cell in cells if cell]
    return bool(filled) and all(
        isinstance(cell, dict) and all(share in (0, 1) for share in cell.values())
        for cell in filled
    )


def _speak_for_themselves(cells: Sequence[Any], ratings: Sequence[Rating]) -> bool:
    """Words such as "positive" and drawn stars, unlike numbers, need no column name."""
    if any(isinstance(cell, dict) for cell in cells) or len(set(ratings)) < 2:
        return False
    are_drawn = all(set(str(cell)) & set("★☆⭐") for cell in cells if cell)
    return are_drawn or not any(isinstance(rating, Stars) for rating in ratings)
