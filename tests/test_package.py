"""The package as a whole: its entry points and what it imports."""

import ast
import json
import re
from importlib.metadata import distribution
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_opinionseg

PACKAGE = Path(spacy_opinionseg.__file__).parent
ENTRY_POINTS = distribution("spacy_opinionseg").entry_points
# A part may import only those after it.
PARTS = [
    *("__main__", "cli", "spark", "tuning", "training", "analysis", "report", "files"),
    *("__init__", "pipeline", "models", "labels", "errors"),
]

FIRST_USE = """
import json
import spacy

nlp = spacy.blank("en")
events = []
sys.addaudithook(
    lambda event, _: event.startswith(("pickle.", "socket.")) and events.append(event)
)
nlp.add_pipe("opinion_segmenter")
nlp.add_pipe("multilingual_polarity")
nlp.to_disk("saved")
doc = nlp(spacy.load("saved")("The food was delicious, but the service was terrible."))
labels = [span.label_ for span in doc.spans["opinions"]]
modules = [name for name in sys.modules if name.startswith("spacy_opinionseg.")]
seen = list(events)
try:
    nlp.update([spacy.training.Example(doc, doc)])
except ImportError as error:
    print(json.dumps({"labels": labels, "modules": modules, "events": seen, "error": str(error)}))
"""


@pytest.fixture(scope="module")
def first_use(run_without_extras):
    """What happened when a base install ran with nothing but `import spacy`."""
    return json.loads(run_without_extras(FIRST_USE))


def test_prediction_needs_no_extra_and_no_import(first_use):
    assert first_use["labels"] == ["POSITIVE", "NEGATIVE"]


def test_prediction_imports_only_the_core(first_use):
    parts = {name.split(".")[1] for name in first_use["modules"]}
    assert parts == {"pipeline", "models", "labels", "errors"}


def test_loading_never_unpickles_or_opens_a_socket(first_use):
    assert first_use["events"] == []


def test_training_without_the_extra_names_it(first_use):
    assert "'train' extra" in first_use["error"]


def test_every_entry_point_loads_in_a_fresh_interpreter(run_without_extras):
    code = """
for point in importlib.metadata.distribution("spacy_opinionseg").entry_points:
    print(point.name, callable(point.load()))
"""
    assert run_without_extras(code).splitlines() == [f"{point.name} True" for point in ENTRY_POINTS]


def test_every_registered_name_is_an_entry_point():
    registration = re.compile(r'registry\.\w+\("([^"]+)"\)|Language\.factory\(\s*"(\w+)"')
    sources = (path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    names = {"".join(groups) for source in sources for groups in registration.findall(source)}
    assert names == {point.name for point in ENTRY_POINTS if point.group != "console_scripts"}


def imported_parts(path):
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names = [f"{module}.{alias.name}" for alias in node.names]
        else:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        for top, part, *_ in (name.split(".") for name in names if "." in name):
            if top == PACKAGE.name:
                yield part if part in PARTS else "__init__"


def test_imports_point_one_way():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert part in PARTS, f"Give {part} a place in PARTS."
        assert set(imported_parts(path)) <= set(PARTS[PARTS.index(part) :]), path


def test_the_installed_package_has_every_file_of_the_source_and_no_other(repository):
    def files(folder):
        paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        return {path.as_posix() for path in paths if "__pycache__" not in path.parts}

    assert files(PACKAGE) == files(repository / PACKAGE.name) >= {"py.typed"}
