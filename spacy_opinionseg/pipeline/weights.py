"""The weights that ship with the package, and the checks on weights that users have saved."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy
from thinc.api import Model

from ..errors import InputError
from ..models.embed import get_pieces, set_pieces
from ..models.pieces import WEIGHTS, Pieces

FORMAT_VERSION = 1
READ_ERRORS = (ValueError, TypeError, LookupError, OSError, EOFError)
"""What spaCy and its libraries raise on a damaged file."""


def _outline(model: Model) -> str:
    """The layers and their sizes, which are equal where two models can share weights."""
    layers = [
        [node.name, *map(node.maybe_get_dim, node.dim_names if node.param_names else ())]
        for node in model.walk()
    ]
    return json.dumps(layers)


def save_network(model: Model, path: Path) -> None:
    """Save a model compactly, in the form that `load_shipped` reads."""
    arrays: dict[str, Any] = {"outline": _outline(model)}
    for number, node in enumerate(model.walk()):
        if node is not model.get_ref("embed"):
            arrays |= {f"{number}.{name}": node.get_param(name) for name in node.param_names}
        if "graph" in node.attrs:
            arrays[f"{number}.graph"] = numpy.frombuffer(node.attrs["graph"], dtype="uint8")
    get_pieces(model.get_ref("embed")).to_disk(path, **arrays)


def load_shipped(model: Model, component: str) -> bool:
    """Give a model the shipped weights, if it has their architecture and no pieces of its own."""
    path = WEIGHTS / f"{component}.npz"
    with numpy.load(path) as file:
        if file["outline"] != _outline(model) or model.get_ref("embed").attrs["pieces"]:
            return False
        for number, node in enumerate(model.walk()):
            if node is model.get_ref("embed"):
                set_pieces(node, Pieces.from_disk(path))
                continue
            for name in node.param_names:
                node.set_param(name, node.ops.asarray_f(file[f"{number}.{name}"]))
            if "graph" in node.attrs:
                node.attrs["graph"] = file[f"{number}.graph"].tobytes()
    return True


class Weighted:
    """What both components do with their weights, mixed into a `TrainablePipe`."""

    name: str
    model: Model
    cfg: dict[str, Any]

    def _start_weights(self, component: str, pretrained: bool) -> None:
        self.cfg["format_version"] = FORMAT_VERSION
        self._is_pretrained = pretrained and load_shipped(self.model, component)

    def from_disk(self, path: str | Path, *, exclude: Collection[str] = ()) -> Self:
        with self._checking(f"in {path}", exclude):
            return super().from_disk(path, exclude=exclude)  # type: ignore[misc]

    def from_bytes(self, bytes_data: bytes, *, exclude: Collection[str] = ()) -> Self:
        with self._checking("given as bytes", exclude):
            return super().from_bytes(bytes_data, exclude=exclude)  # type: ignore[misc]

    @contextmanager
    def _checking(self, place: str, exclude: Collection[str]) -> Iterator[None]:
        if "cfg" not in exclude:
            self.cfg["format_version"] = None
        failure = None
        try:
            yield
        except READ_ERRORS as error:
            failure = error
        # spaCy reads `cfg` first, so the version is known even if the rest could not be read.
        version, self.cfg["format_version"] = self.cfg["format_version"], FORMAT_VERSION
        subject = f"The weights of '{self.name}' {place}"
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise InputError(
                f"{subject} have format {version}, and this release reads up to "
                f"{FORMAT_VERSION}: upgrade spacy_opinionseg."
            )
        if failure or version != FORMAT_VERSION:
            raise InputError(
                f"{subject} are damaged, or belong to another component or architecture: "
                "copy or save the model again."
            ) from failure
