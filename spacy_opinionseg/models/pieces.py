"""A subword vocabulary with a vector for each piece, and its compact file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray

WEIGHTS = Path(__file__).parents[1] / "weights"
SHIPPED_PIECES = WEIGHTS / "multilingual_polarity.npz"


@dataclass(frozen=True)
class Pieces:
    vocabulary: bytes
    """One piece on each line, in UTF-8."""
    vectors: NDArray

    @classmethod
    def from_disk(cls, path: Path) -> "Pieces":
        with numpy.load(path) as file:
            return cls(file["vocabulary"].tobytes(), file["levels"] * file["scales"])

    def to_disk(self, path: Path, **others: Any) -> None:
        """Save with one byte for each value, and a scale for each row, beside any other arrays."""
        scales = abs(self.vectors).max(axis=1, keepdims=True).clip(min=1e-9) / 127
        with path.open("wb") as file:
            numpy.savez(
                file,
                vocabulary=numpy.frombuffer(self.vocabulary, dtype="uint8"),
                levels=(self.vectors / scales).round().astype("int8"),
                scales=scales.astype("float32"),
                **others,
            )
