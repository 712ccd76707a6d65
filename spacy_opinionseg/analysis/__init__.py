"""Texts or records in, results out: in order, in flat memory, on one process or several."""

from .analyzer import Analyzer, Result
from .records import analyze_records

__all__ = ["Analyzer", "Result", "analyze_records"]
