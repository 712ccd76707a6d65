"""A tiny corpus, written for these tests, and a server for it on loopback."""

import hashlib
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

import pytest

WRITTEN = "spacy_opinionseg/written"
THINGS = ["soup", "room", "screen", "staff", "bed"]
SAYINGS = {"+": ["good", "great", "lovely"], "-": ["bad", "awful", "broken"], "0": ["on monday"]}
CLAUSES = [
    (sign, f"the {thing} {verb} {saying}")
    for sign, sayings in SAYINGS.items()
    for thing, verb, saying in product(THINGS, ["is", "was"], sayings)
]
PAIRS = list(product(CLAUSES, CLAUSES))

CATALOGUE = """
sets:
  - &clauses
    name: clauses
    credit: these tests
    licence: MIT
    kind: segments
    language: en
    format: labelled_clauses
    labels: {"+": POSITIVE, "-": NEGATIVE, "0": NEUTRAL}
  - {<<: *clauses, name: lines, kind: sentences, format: table, options: {text: text, label: sign}}
  - <<: *clauses
    name: stars
    kind: reviews
    format: table
    options: {text: text, label: stars}
    labels: {"1": NEGATIVE, "5": POSITIVE}
"""


def published_files():
    clauses = (f"2\n{a}\t{first},\n{b}\t{second}.\n\n" for (a, first), (b, second) in PAIRS[::9])
    reviews = (
        f"{first}. {second}!,{5 if a == '+' else 1}\n"
        for (a, first), (b, second) in PAIRS[1::3]
        if a == b != "0"
    )
    return {
        "clauses/all clauses.txt": "".join(clauses),
        "lines/lines.csv": "text,sign\n" + "".join(f"{text},{sign}\n" for sign, text in CLAUSES),
        "stars/stars.csv": "text,stars\n" + "".join(reviews),
    }


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def mirror(tmp_path_factory):
    """The address of the published files."""
    folder = tmp_path_factory.mktemp("mirror")
    for name, content in published_files().items():
        (folder / name).parent.mkdir()
        (folder / name).write_bytes(content.encode())
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="session")
def make_project(repository, tmp_path_factory):
    """Make a copy of the project, with assets that describe the tiny corpus."""

    def make():
        project = tmp_path_factory.mktemp("project")
        shutil.copy(repository / "project.yml", project)
        shutil.copytree(repository / "configs", project / "configs")
        manifest = "".join(
            f"{name}\t{hashlib.md5(content.encode()).hexdigest()}\t{name}\n"
            for name, content in published_files().items()
        )
        assets = {
            "corpora.yml": CATALOGUE,
            "downloads.tsv": "path\tmd5\taddress\n" + manifest,
            "segment_labels.txt": "",
            "connectives.yml": (repository / "assets" / "connectives.yml").read_text("utf-8"),
            "negations.yml": (repository / "assets" / "negations.yml").read_text("utf-8"),
            "symbols.txt": "+ 👍\n- 👎\n0 📦\n",
        }
        files = {f"assets/{name}": content for name, content in assets.items()} | {
            f"{WRITTEN}/train/en.txt": "# mixed\n+ Good soup, | - but awful staff.\n",
            f"{WRITTEN}/dev/en.txt": "# mixed\n- The bed is bad, | + but the room is lovely.\n",
        }
        for name, content in files.items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            (project / name).write_text(content, "utf-8")
        return project

    return make


@pytest.fixture(scope="session")
def converted(train_extra, make_project, mirror):
    """A project with its corpus converted."""
    from spacy_opinionseg.training.corpora.convert import convert
    from spacy_opinionseg.training.corpora.fetch import fetch

    project = make_project()
    assets = project / "assets"
    fetch(assets / "downloads.tsv", assets / "downloads", mirror)
    convert(assets, project / WRITTEN, assets / "downloads", project / "corpus")
    return project
