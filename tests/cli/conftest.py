import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_opinionseg.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def sample():
    return Path(__file__).parents[2] / "assets" / "sample_reviews.csv"


@pytest.fixture
def opinionseg(tmp_path, monkeypatch, capfd):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["opinionseg", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return Outcome(ending.value.code, *capfd.readouterr())

    return run


@pytest.fixture
def start(tmp_path):
    """Start the command in a process group of its own, with pipes."""
    processes = []

    # A shell's background jobs ignore Ctrl-C, and their children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments, **options):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        processes.append(
            subprocess.Popen(
                [sys.executable, "-m", "spacy_opinionseg", *map(str, arguments)],
                cwd=tmp_path,
                env={**os.environ, "TERM": "xterm", "NO_COLOR": "", "PYTHONUNBUFFERED": ""},
                start_new_session=True,
                **{**streams, **options},
            )
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()
