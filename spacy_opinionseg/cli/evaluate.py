"""`opinionseg evaluate`."""

import json
from typing import Annotated

from typer import Option, echo

from ..errors import InputError
from ..files.records import ReadOptions
from .messages import say
from .options import Data, Encoding, LabelColumn, Model, RatingScale, Sheet, TextColumn
from .scores import print_scores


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
    from ..tuning import holdout, saving
    from ..tuning.reading import read_annotations
    from ..tuning.scores import check_direction, score

    options = ReadOptions(text_column=text_column, encoding=encoding, sheet=sheet)
    annotations = read_annotations(data, options, label_column=label_column, scale=scale)
    nlp, texts = load(model), annotations.texts
    check_direction(nlp, annotations)
    if nlp.meta.get(saving.META_KEY, {}).get("data_digest") == holdout.digest(texts):
        say("The model was tuned on these texts, so only those that were held out are scored.")
        texts = holdout.split(texts).held_out
    scores = score(nlp, texts)
    if not scores:
        raise InputError(
            f"{annotations.name} has nothing that this model can be scored on: add stars or labels."
        )
    if as_json:
        echo(json.dumps({"texts": len(texts), **scores}))
    else:
        print_scores(f"Texts: {len(texts):,}", {"score": scores})
