"""`opinionseg evaluate`, with the options and the table of scores that `tune` shares."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..errors import InputError
from ..files.records import ReadOptions
from .messages import say
from .options import Encoding, Model, Sheet, TextColumn

if TYPE_CHECKING:
    from ..tuning.scores import Scores

Data = Annotated[
    Path, Argument(metavar="DATA", help="A table or .spacy file with stars, labels or spans.")
]
LabelColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="The column of stars or labels, where it is not evident."),
]
RatingScale = Annotated[
    str | None,
    Option("--scale", metavar="WORST..BEST", help="The scale of the stars, such as 1..5 or 6..1."),
]


def evaluate(
    data: Data,
    model: Model = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    scale: RatingScale = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Score a model on your stars, labels or corrected spans."""
    from .. import load
    from ..tuning import holdout
    from ..tuning.reading import read_annotations
    from ..tuning.scores import check_direction, score

    options = ReadOptions(text_column=text_column, encoding=encoding, sheet=sheet)
    annotations = read_annotations(data, options, label_column=label_column, scale=scale)
    nlp, texts = load(model), annotations.texts
    check_direction(nlp, annotations)
    if "tuning" in nlp.meta and nlp.meta["tuning"].get("data_digest") == holdout.digest(texts):
        say("The model was tuned on these texts, so only those that were held out are scored.")
        texts = holdout.split(texts).held_out
    scores = score(nlp, texts)
    if not scores:
        raise InputError(
            f"{annotations.name} has nothing that this model can be scored on: add stars or labels."
        )
    if as_json:
        print(json.dumps({"texts": len(texts), **scores}))
    else:
        print_scores(f"Texts: {len(texts):,}", {"score": scores})


def print_scores(title: str, columns: Mapping[str, "Scores"]) -> None:
    """A row for each measure of the first column."""
    from ..tuning.scores import MEASURES

    width = max(map(len, MEASURES.values())) + 4
    print(title.ljust(width) + "".join(f"{heading:>8}" for heading in columns))
    for component, measures in next(iter(columns.values())).items():
        print(f"  {component}")
        for name in measures:
            cells = (scores.get(component, {}).get(name, "-") for scores in columns.values())
            print(f"    {MEASURES[name]}".ljust(width) + "".join(f"{cell:>8}" for cell in cells))
