"""The subcommands. Each is a module that loads its heavy libraries only when it runs."""

import typer

from .analyze import analyze
from .evaluate import evaluate
from .tune import tune

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(analyze)
app.command()(tune)
app.command()(evaluate)


@app.callback()
def opinionseg() -> None:
    """Find each opinion in reviews and transcripts, in any language."""
