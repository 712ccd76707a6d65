"""Options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Option

TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column of texts, where it is not evident.")
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of text files that are not UTF-8.")
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook to read.")]
Model = Annotated[
    Path | None, Option(metavar="PATH", help="A tuned pipeline, in place of the shipped one.")
]
