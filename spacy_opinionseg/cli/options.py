"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Data = Annotated[
    Path, Argument(metavar="DATA", help="A table or .spacy file with stars, labels or spans.")
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column of texts, where it is not evident.")
]
LabelColumn = Annotated[
    str | None,
    Option(metavar="NAME", help="The column of stars or labels, where it is not evident."),
]
RatingScale = Annotated[
    str | None,
    Option("--scale", metavar="WORST..BEST", help="The scale of the stars, such as 1..5 or 6..1."),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of text files that are not UTF-8.")
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook to read.")]
Model = Annotated[
    Path | None, Option(metavar="PATH", help="A tuned pipeline, in place of the shipped one.")
]
