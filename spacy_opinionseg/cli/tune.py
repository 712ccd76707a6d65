"""`opinionseg tune`."""

from pathlib import Path
from typing import Annotated

from typer import Option, echo

from ..errors import require
from ..files.records import ReadOptions
from ..files.text import name_of
from .messages import say
from .options import Data, Encoding, LabelColumn, RatingScale, Sheet, TextColumn
from .scores import print_scores


def tune(
    data: Data,
    output: Annotated[
        Path, Option("--output", "-o", metavar="MODEL_DIR", help="The folder to save the model in.")
    ],
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    scale: RatingScale = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Adapt the shipped models to your stars, labels or corrected spans."""
    require("torch", extra="train")
    from ..tuning import tuner
    from ..tuning.reading import read_annotations
    from ..tuning.saving import atomic_folder

    options = ReadOptions(text_column=text_column, encoding=encoding, sheet=sheet)
    annotations = read_annotations(data, options, label_column=label_column, scale=scale)
    with atomic_folder(output) as folder:
        nlp, report = tuner.tune(annotations)
        nlp.to_disk(folder)
    for title, scores in (
        ("Your held-out texts", report.held_out),
        ("General texts", report.general),
    ):
        print_scores(f"{title}: {scores.texts:,}", {"before": scores.before, "after": scores.after})
        echo()
    for component, outcome in report.outcomes.items():
        echo(f"{component}: {outcome}.")
    say(f"Saved the model. Use it with --model {name_of(output)}")
