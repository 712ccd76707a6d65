"""The command as a process: its terminal, its signals and its disk."""

import os
import signal
import sys
from pathlib import Path

import pytest
import xlsxwriter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and /dev/full")

LINES = b"The food was wonderful but the room was terrible\n" * 3_800


@pytest.fixture
def busy(start, tmp_path):
    """Two workers with a batch each: a pipe holds less than half of `LINES`, and it stays open."""
    (tmp_path / "out.jsonl").write_text("old")
    process = start("analyze", "-", "-o", "out.jsonl", "--workers", "2")
    process.stdin.write(LINES)
    process.stdin.flush()
    return process


def workers_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def files_in(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM"])
def test_an_interruption_is_quiet_and_keeps_the_old_output(busy, tmp_path, stop):
    os.killpg(busy.pid, signal.Signals[stop])
    assert busy.wait(timeout=60) == 128 + signal.Signals[stop]
    assert busy.stderr.read() == b""
    assert files_in(tmp_path) == {"out.jsonl": "old"}


def test_a_killed_worker_gets_one_sentence(busy, tmp_path):
    os.kill(int(workers_of(busy)[-1]), signal.SIGKILL)
    _, err = busy.communicate(LINES, timeout=60)
    assert (busy.returncode, err.count(b"\n")) == (1, 1)
    assert b"worker process died" in err
    assert files_in(tmp_path) == {"out.jsonl": "old"}


def test_workers_end_when_their_parent_is_killed(busy):
    busy.kill()
    # The pipes reach their end only when every process has let go of them.
    assert busy.communicate(timeout=60) == (b"", b"")


@pytest.mark.parametrize("command", ["analyze", "evaluate"])
def test_a_closed_pipe_is_quiet(start, sample, command):
    process = start(command, sample)
    process.stdout.close()
    _, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert b"Error" not in err


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("suffix", [".jsonl", ".csv", ".xlsx", ".parquet", ".spacy", ".html"])
def test_a_full_disk_gets_one_sentence(opinionseg, sample, suffix):
    Path(f"out{suffix}").symlink_to("/dev/full")
    status, _, err = opinionseg("analyze", sample, "-o", f"out{suffix}")
    assert (status, err.count("\n")) == (1, 1)
    assert f"out{suffix}: no space left" in err


def test_a_disk_that_fills_in_mid_run_keeps_the_old_output(start, tmp_path):
    import resource

    (tmp_path / "out.jsonl").write_text("old")
    process = start("analyze", "-", "-o", "out.jsonl")
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (500_000, 500_000))
    _, err = process.communicate(LINES, timeout=60)
    assert err == b"Error: out.jsonl: file too large; write to another disk.\n"
    assert files_in(tmp_path) == {"out.jsonl": "old"}


def test_an_output_that_is_a_loop_of_links_gets_one_sentence(opinionseg, sample):
    Path("out.csv").symlink_to("out.csv")
    status, _, err = opinionseg("analyze", sample, "-o", "out.csv")
    assert (status, err.count("\n")) == (1, 1)


def test_standard_output_may_not_be_appended_to_an_input(start, tmp_path):
    (tmp_path / "in.txt").write_text("Good\n")
    with (tmp_path / "in.txt").open("ab") as file:
        _, err = start("analyze", "in.txt", stdout=file).communicate(timeout=60)
    assert b"both an input and the output" in err
    assert files_in(tmp_path) == {"in.txt": "Good\n"}


def endless_line(path):
    with path.open("wb") as file:
        file.truncate(5_000_000_000)  # sparse, so it takes no disk


def widest_row(path):
    path.write_text("text" + "," * 5_000_000)


def farthest_cell(path):
    with xlsxwriter.Workbook(path, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write("A1", "text")
        sheet.write("XFD1048576", "stray")


@pytest.mark.parametrize(
    ("name", "write"),
    [
        *((f"in.{suffix}", endless_line) for suffix in ("txt", "csv", "jsonl", "srt", "json")),
        ("in.csv", widest_row),
        ("in.xlsx", farthest_cell),
    ],
)
def test_input_past_a_limit_is_refused_in_little_memory(start, tmp_path, name, write):
    import resource

    write(tmp_path / name)
    cap = (1_000_000_000,) * 2
    process = start("analyze", name, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, cap))
    out, err = process.communicate(timeout=60)
    assert (process.returncode, out, err.count(b"\n")) == (1, b"", 1)
    assert name.encode() in err
    assert b"the limit of" in err


def test_a_terminal_answers_each_typed_line_in_colour(start):
    keyboard, terminal = os.openpty()
    process = start("analyze", "-", stdin=terminal, stdout=terminal)
    os.close(terminal)
    with os.fdopen(keyboard, "r+b", buffering=0) as screen:
        screen.write(b"The food was wonderful\n")
        answer = next(line for line in screen if b"\x1b[32m" in line)
        screen.write(b"\x04")
        assert process.wait(timeout=60) == 0
    assert b"POSITIVE" in answer
    assert b"The food was wonderful" in answer
