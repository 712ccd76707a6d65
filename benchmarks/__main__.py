"""`python -m benchmarks`, from the project's folder."""

import json
import os
import sys
import tempfile
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, Typer

app = Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Corpus = Annotated[Path, Option(exists=True, file_okay=False, help="The converted corpora.")]
Metrics = Annotated[Path, Option(help="The folder of results, and of the peers' cache.")]
Transformers = Annotated[bool, Option(help="Include the peers that must be downloaded.")]
CORPUS, METRICS = Path("corpus"), Path("metrics")


@app.command()
def speed(
    parts: Annotated[
        list[str] | None,
        Argument(
            help="peers, ways, command, cold, growth, spark, million. Default: all but million."
        ),
    ] = None,
    python: Annotated[
        Path, Option(exists=True, help="The interpreter for command, cold, growth and million.")
    ] = Path(sys.executable),
    transformers: Transformers = True,
    scale: Annotated[float, Option(min=0, help="Multiplies the size of every input.")] = 1.0,
    corpus: Corpus = CORPUS,
    metrics: Metrics = METRICS,
) -> None:
    """Time the product and its peers, and write speed.json."""
    # The libraries read these as they load, which is why they are imported only now.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    from .speed import PARTS, Bench, measure, table

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(corpus, metrics / "cache", Path(scratch), python, scale, transformers)
        for part in _choose(parts or PARTS.keys() - {"million"}, PARTS):
            result = measure(bench, part)
            _add_to(metrics / "speed.json", part, result)
            print(table(part, result), flush=True)


@app.command()
def quality(
    parts: Annotated[
        list[str] | None, Argument(help="segments, cuts, mixed, sentences, reviews. Default: all.")
    ] = None,
    transformers: Transformers = True,
    model: Annotated[
        Path | None, Option(help="A saved pipeline. Default: the shipped one.")
    ] = None,
    corpus: Corpus = CORPUS,
    metrics: Metrics = METRICS,
) -> None:
    """Score the product and its peers on the test split, and write quality.json."""
    from .quality import TASKS, load_systems, measure, table

    parts = _choose(parts or TASKS, TASKS)
    nlp, peers = load_systems(model, metrics / "cache", transformers=transformers)
    for part in parts:
        result = measure(TASKS[part], corpus / "test", nlp, peers)
        _add_to(metrics / "quality.json", part, result)
        print(table(part, result), flush=True)


@app.command()
def plot(metrics: Metrics = METRICS, output: Path = Path("docs/accuracy-speed.png")) -> None:
    """Draw accuracy against speed."""
    from .plot import draw

    speeds, scores = _read(metrics / "speed.json"), _read(metrics / "quality.json")
    if "peers" not in speeds or not {"segments", "mixed"} <= scores.keys():
        raise BadParameter(f"{metrics} lacks results: run `speed peers` and `quality` first.")
    draw(speeds, scores, output)


def _choose(wanted: Collection[str], known: Collection[str]) -> list[str]:
    if unknown := set(wanted) - set(known):
        raise BadParameter(f"{min(unknown)} is not one of {', '.join(known)}.")
    return [name for name in known if name in wanted]


def _read(path: Path) -> dict[str, Any]:
    return json.loads(path.read_text()) if path.exists() else {}


def _add_to(path: Path, part: str, result: dict[str, Any]) -> None:
    """Parts that were not run again keep their results."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(_read(path) | {part: result}, indent=2))


if __name__ == "__main__":
    app()
