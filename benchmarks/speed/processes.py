"""Whole processes, timed from outside: the command line, cold start and peak memory."""

import csv
import json
import subprocess
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from .bench import Bench, Rows, count_words, fresh, one_core, piping, seconds, sentences, transcript

_ANALYZE = ("-m", "spacy_opinionseg", "analyze")
_SENTENCE = "The sound is wonderful, but the ear pads hurt."
_COLD_STARTS = 3

# Linux counts a parent's memory towards its child's peak, so a small process stands in between.
_WATCH = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
output = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True).stdout
seconds = time.perf_counter() - start
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, output]))
"""
_PIPE_AND_TIME = """
import json, sys, time, spacy_opinionseg
nlp = spacy_opinionseg.load()
nlp("Warm up.")
start = time.perf_counter()
for doc in nlp.pipe(map(json.loads, open(sys.argv[1]))):
    pass
print(time.perf_counter() - start)
"""


class Usage(NamedTuple):
    seconds: float
    peak_mib: float
    output: str


def run_python(bench: Bench, *arguments: str | Path) -> Usage:
    command = [bench.python, "-c", _WATCH, bench.python, *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ChildProcessError(done.stderr)
    return Usage(*json.loads(done.stdout))


def cold_start(bench: Bench) -> Rows:
    programs = {
        '`import spacy; spacy.blank("xx")`': ("-c", "import spacy; spacy.blank('xx')"),
        "`load()(text)`": ("-c", f"from spacy_opinionseg import load; load()({_SENTENCE!r})"),
        "`opinionseg analyze --text`": (*_ANALYZE, "--text", _SENTENCE),
    }
    # In turns, so that a slow spell of the machine falls on all of them.
    turns = [
        [run_python(bench, *arguments) for arguments in programs.values()]
        for _ in range(bench.scaled(_COLD_STARTS))
    ]
    times = [median(usage.seconds for usage in usages) for usages in zip(*turns, strict=True)]
    return [
        {"Program": name, "Seconds": time, "Ratio": time / times[0], "Peak MiB": usage.peak_mib}
        for name, time, usage in zip(programs, times, turns[-1], strict=True)
    ]


def command(bench: Bench) -> Rows:
    reviews = bench.reviews(800_000)
    with one_core():
        piped = seconds(piping(fresh()), reviews)
        start_up = _analyze(bench, [_SENTENCE]).seconds
        alone = _analyze(bench, reviews).seconds
    shared = _analyze(bench, reviews, "--workers", "2").seconds
    times = {
        "`nlp.pipe`, already loaded": (piped, piped),
        "`opinionseg analyze`": (alone, alone - start_up),
        "`opinionseg analyze --workers 2`": (shared, shared - start_up),
    }
    rows: Rows = []
    for way, (whole, working) in times.items():
        rows.append({"Way in": way, "Rows": len(reviews), "Seconds": whole})
        if min(alone, shared) > start_up:  # a tiny job is lost in the noise of starting
            rows[-1] |= {
                "Words a second": count_words(reviews) / working,
                "Against `nlp.pipe`": piped / working,
                "Against one worker": (alone - start_up) / working,
            }
    return rows


def million_rows(bench: Bench) -> Rows:
    pool = sentences(bench.texts("Reviews"))
    sizes = [bench.scaled(100_000), bench.scaled(1_000_000)]
    usages = [
        # The sentences repeat, so a new word in each row keeps the vocabulary growing.
        _analyze(bench, (f"{text} ref{n:x}" for n, text in enumerate(islice(cycle(pool), size))))
        for size in sizes
    ]
    return [
        {
            "Rows": size,
            "Seconds": usage.seconds,
            "Peak MiB": usage.peak_mib,
            "Memory ratio": usage.peak_mib / usages[0].peak_mib,
        }
        for size, usage in zip(sizes, usages, strict=True)
    ]


def _analyze(bench: Bench, texts: Iterable[str], *options: str) -> Usage:
    table = bench.scratch / "reviews.csv"
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["number", "text"])
        writer.writerows(enumerate(texts))
    return run_python(bench, *_ANALYZE, table, "-o", table.with_suffix(".jsonl"), *options)


def growth(bench: Bench) -> Rows:
    spoken = transcript(bench.reviews(1_000_000)).split()
    reviews = bench.reviews(300_000)
    emoji = bench.scaled(100_000)
    inputs = {
        "Words in one transcript": {
            size: [" ".join(spoken[:size])] for size in (len(spoken) // 10, len(spoken))
        },
        "Reviews": {size: reviews[:size] for size in (len(reviews) // 10, len(reviews))},
        "Emoji in one run": {size: ["😀" * size] for size in (emoji // 10, emoji)},
    }
    rows: Rows = []
    with one_core():
        idle = _pipe(bench, []).peak_mib
        for kind, sizes in inputs.items():
            for size, texts in sizes.items():
                usage = _pipe(bench, texts)
                rows.append(
                    {
                        "Input": kind,
                        "Size": size,
                        "Seconds": float(usage.output),
                        "Peak MiB": usage.peak_mib,
                        "Above the loaded pipeline": usage.peak_mib - idle,
                    }
                )
    return rows


def _pipe(bench: Bench, texts: Sequence[str]) -> Usage:
    path = bench.scratch / "texts.jsonl"
    path.write_text("".join(f"{json.dumps(text)}\n" for text in texts))
    return run_python(bench, "-c", _PIPE_AND_TIME, path)
