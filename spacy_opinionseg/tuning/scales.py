"""From a whole column of ratings to each text's share of each label."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy

from ..errors import InputError
from ..labels import NEGATIVE, NEUTRAL, only
from ..training.clauses import Shares
from .ratings import Rating, Stars, parse_rating

logger = logging.getLogger(__name__)

# One to five stars, with the meanings that the shipped models were trained on.
_FIVE_STARS = numpy.array([(0, 1, 0), (0, 0.85, 0.15), (0.2, 0.2, 0.6), (0.9, 0, 0.1), (1, 0, 0)])
_RANGE = re.compile(r"\s*([-+]?\d+(?:\.\d+)?)\s*(?:\.\.|-|–|:|to)\s*([-+]?\d+(?:\.\d+)?)\s*")
_EXAMPLE = "as in --scale 1..5"


class Scale(NamedTuple):
    worst: float
    best: float

    @classmethod
    def parse(cls, typed: str) -> "Scale":
        found = _RANGE.fullmatch(typed)
        if not found or float(found[1]) == float(found[2]):
            raise InputError(f"--scale is {typed!r}: give the worst and best rating, {_EXAMPLE}.")
        return cls(float(found[1]), float(found[2]))

    def __str__(self) -> str:
        return f"{self.worst:g}..{self.best:g}"

    def holds(self, value: float) -> bool:
        """Half a star is on a scale that starts at one."""
        return min(self) - 0.5 * (min(self) == 1) <= value <= max(self)


def read_ratings(
    cells: Mapping[int, Any], scale: Scale | None, *, column: str, place: Callable[[int], str]
) -> tuple[dict[int, Shares], Scale | None]:
    """The shares of each numbered cell that gives a verdict, and the scale, if it was inferred."""
    ratings = _parse_column(cells, column, place)
    stars = {number: rating for number, rating in ratings.items() if isinstance(rating, Stars)}
    shares = {number: rating for number, rating in ratings.items() if not isinstance(rating, Stars)}
    if not stars or (shares and set(stars.values()) == {Stars(0)}):  # as in "+", "-" and "0"
        return shares | dict.fromkeys(stars, only(NEUTRAL)), None
    used = scale or _infer_scale(list(stars.values()))
    if used is None:
        raise _scale_not_evident(stars, column, place)
    logger.info("Reading %r on a scale from %g (worst) to %g (best).", column, *used)
    for number, (value, out_of) in stars.items():
        # "18/20" keeps its meaning in a column that is mostly out of five.
        own = Scale(min(value, 1), out_of) if out_of and out_of != max(used) else used
        if own.holds(value):
            shares[number] = _shares(value, own)
        elif value:  # a zero below the scale is how some sites export "not rated"
            raise InputError(
                f"{place(number)} has {value:g} in {column!r}, which is outside the scale {own}: "
                "correct it, or give another --scale."
            )
    return shares, None if scale else used


def _scale_not_evident(
    stars: Mapping[int, Stars], column: str, place: Callable[[int], str]
) -> InputError:
    values = {number: rating.value for number, rating in stars.items()}
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    return InputError(
        f"The scale of {column!r} is not evident, as it runs from {values[low]:g} "
        f"({place(low)}) to {values[high]:g} ({place(high)}): give the worst and best "
        f"rating, {_EXAMPLE}."
    )


def _parse_column(
    cells: Mapping[int, Any], column: str, place: Callable[[int], str]
) -> dict[int, Rating]:
    # A lone dash means "not rated", unless the column is written in signs.
    has_signs = any(str(cell).strip() == "+" for cell in cells.values())
    ratings = {}
    for number, cell in cells.items():
        try:
            is_minus = has_signs and str(cell).strip() in ("-", "–", "−")
            rating = only(NEGATIVE) if is_minus else parse_rating(cell)
        except (ValueError, OverflowError):
            raise InputError(
                f"{place(number)} has {str(cell)[:40]!r} in {column!r}: write stars (4, 4/5, ★★★★) "
                "or positive, negative or neutral there, or give another --label-column."
            ) from None
        if rating is not None:
            ratings[number] = rating
    return ratings


def _infer_scale(stars: Sequence[Stars]) -> Scale | None:
    """Only where one usual scale fits. One to three may be a whole scale or the foot of one."""
    tops = {rating.out_of for rating in stars if rating.out_of}
    values = numpy.array([rating.value for rating in stars])
    low, high = values.min(), values.max()
    if len(tops) == 1 or (tops and all(rating.out_of for rating in stars)):
        top = max(tops)
        return Scale(0 if low == 0 or top == 100 else 1, top)
    if tops:  # several scales, and bare numbers that could be on any of them
        return None
    # Well below the highest value, so that one slip of the keyboard can't choose the scale.
    usual_high = numpy.quantile(values, 0.95, method="lower")
    fits = [
        (Scale(0, 1), 0 <= low < 0.5 < high <= 1),
        (Scale(-1, 1), -1 <= low < 0 < high <= 1),
        (Scale(low, high), low == -high < 0),
        (Scale(1, 5), low >= 0.5 and 4 < high <= 5),
        (Scale(0 if low < 1 else 1, 10), low >= 0 and usual_high > 5 and 8 < high <= 10),
        (Scale(10, 50), low >= 10 and high == 50 and not (values % 5).any()),
        (Scale(0, 100), low >= 0 and usual_high > 50 and 80 < high <= 100),
    ]
    return next((scale for scale, fit in fits if fit), None)


@cache
def _shares(value: float, scale: Scale) -> Shares:
    position = (value - scale.worst) / (scale.best - scale.worst)
    if abs(scale.best - scale.worst) == 2 and position == 0.5:  # three labels, written as numbers
        return only(NEUTRAL)
    steps = numpy.linspace(0, 1, len(_FIVE_STARS))
    return tuple(float(numpy.interp(position, steps, shares)) for shares in _FIVE_STARS.T)
