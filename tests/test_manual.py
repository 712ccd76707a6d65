"""The examples and links of the README and the docs."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
import srsly
from typer.testing import CliRunner

from spacy_opinionseg.cli.app import app
from spacy_opinionseg.errors import MissingExtraError

REPOSITORY = Path(__file__).parents[1]
PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
PYTHON, SHELL = (re.compile(rf"(?ms)^```{kind}\n(.*?)^```") for kind in ("python", "sh"))
# The other commands install, download or train. CI and the workflows' tests run those.
OUR_COMMAND = re.compile(r"(?m)^(?:.*\| )?opinionseg .*")


def pages_with(pattern):
    pages = [page for page in PAGES if pattern.search(page.read_text("utf-8"))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """What a reader has: the sample file, and `out.jsonl` from analysing it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "assets").mkdir()
    sample = shutil.copy(REPOSITORY / "assets" / "sample_reviews.csv", tmp_path / "assets")
    assert CliRunner().invoke(app, ["analyze", str(sample), "-o", "out.jsonl"]).exit_code == 0


@pages_with(PYTHON)
def test_python_examples_run(page, workspace, monkeypatch):
    """In order, in one namespace for each page."""
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    text, namespace = page.read_text("utf-8"), {"__name__": "example"}
    for example in PYTHON.finditer(text):
        # Padded, so that a traceback gives the page's own line numbers.
        code = compile("\n" * text.count("\n", 0, example.start(1)) + example[1], page, "exec")
        try:
            exec(code, namespace)
        except (MissingExtraError, ModuleNotFoundError) as error:
            if error.name and not error.name.startswith(("pandas", "pyspark")):
                raise
            pytest.skip(f"The examples ran up to one that needs more than is installed: {error}")


@pages_with(OUR_COMMAND)
def test_shell_examples_run(page, workspace, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for command in OUR_COMMAND.findall("".join(SHELL.findall(page.read_text("utf-8")))):
        done = subprocess.run(command, shell=True, capture_output=True, text=True)
        if "'train' extra" in done.stderr and not find_spec("torch"):
            pytest.skip(f"The examples ran up to one that needs PyTorch: {command}")
        assert done.returncode == 0, f"{command}\n{done.stderr}"


def test_the_workflows_and_configs_that_are_named_exist():
    project = srsly.read_yaml(REPOSITORY / "project.yml")
    runnable = {*project["workflows"], *(command["name"] for command in project["commands"])}
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert set(re.findall(r"spacy project run ([\w-]+)", text)) <= runnable
    assert all((REPOSITORY / name).exists() for name in re.findall(r"configs/[\w/.]+\w", text))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}
