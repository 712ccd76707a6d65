"""Texts or records in, results out: in order, in flat memory, on one process or several."""

from .analyzer import Analyzer
from .records import analyze_records

__all__ = ["Analyzer", "analyze_records"]
