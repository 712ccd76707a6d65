"""Speed and memory, in parts that each give one table."""

import os
import platform
from collections.abc import Callable
from importlib.metadata import version
from time import perf_counter
from typing import Any

from ..tables import markdown, note
from . import cluster, processes, rates
from .bench import Bench, Rows

PARTS: dict[str, tuple[str, Callable[[Bench], Rows]]] = {
    "ways": ("Words a second, by way in", rates.ways_in),
    "command": ("The command line on a CSV of reviews", processes.command),
    "cold": ("Cold start to the first result", processes.cold_start),
    "growth": ("Time and memory at ten times the size", processes.growth),
    "million": ("Peak memory of the command line", processes.million_rows),
    "spark": ("Spark on one core", cluster.spark_overhead),
    # Last, so that the transformers' memory is not there for the other parts to fork or to scan.
    "peers": ("The product and its peers on one core", rates.side_by_side),
}


def measure(bench: Bench, part: str) -> dict[str, Any]:
    title, run = PARTS[part]
    note(title)
    start = perf_counter()
    rows = run(bench)
    return {
        "rows": rows,
        "seconds": round(perf_counter() - start),
        "scale": bench.scale,
        "platform": platform.platform(),
        "cores": os.cpu_count(),
        "versions": {"python": platform.python_version()}
        | {name: version(name) for name in ("spacy", "onnxruntime", "spacy_opinionseg")},
    }


def table(part: str, result: dict[str, Any]) -> str:
    title, _ = PARTS[part]
    return markdown(title, result["rows"])
