"""Rows for the report, without a model. All texts here were written for these tests."""

import io
import json
import re
from collections import defaultdict
from html.parser import HTMLParser

import pytest

from spacy_opinionseg.report import write_report

LABELS = {"+": "POSITIVE", "-": "NEGATIVE", "0": "NEUTRAL"}


def make_row(marked, **meta):
    """A row from segments such as "+Fine food,|-but slow service"."""
    text, opinions = "", []
    for part in filter(None, marked.split("|")):
        text += " " if text else ""
        bounds = {"start": len(text), "end": len(text) + len(part) - 1}
        opinions.append({**bounds, "text": part[1:], "label": LABELS[part[0]], "score": 0.9})
        text += part[1:]
    return {"id": 1, "text": text, "cats": {}, "opinions": opinions, "meta": meta}


class Page(HTMLParser):
    """What a report shows without its script."""

    def __init__(self, html):
        super().__init__()
        self.html = html
        self.periods = []
        self._section = None
        self._words = defaultdict(list)
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag in ("section", "script", "style"):
            self._section = attributes.get("id")
        elif "side " in attributes.get("class", ""):
            self._section = attributes["class"].split()[-1]
        elif attributes.get("data-filter") == "period":
            self.periods.append(attributes["aria-label"])

    def handle_data(self, data):
        self._words[self._section].append(data)

    def text(self, section):
        return " ".join("".join(self._words[section]).split())

    def topics(self, label):
        """The count of each topic, in order."""
        side = self.html.split(f'"card side {label}"')[1].split('"card side')[0]
        found = re.findall(r'"name">(.*?)<.*?"count">≈?([\d,]+)<', side, re.DOTALL)
        return {name: int(count.replace(",", "")) for name, count in found}

    @property
    def sample(self):
        return json.loads("".join(self._words["data"]))


@pytest.fixture(scope="session")
def row():
    return make_row


@pytest.fixture(scope="session")
def report():
    def report(rows, title="reviews.csv", **options):
        file = io.StringIO()
        write_report(iter(rows), file, title=title, **options)
        return Page(file.getvalue())

    return report


@pytest.fixture
def transcript():
    row = make_row("0Thanks for calling.|-The router is too slow.|0I see.|+The engineer was kind.")
    for index, opinion in enumerate(row["opinions"]):
        speaker = ("Agent", "Caller")[index % 2]
        opinion.update(start_time=30.0 * index, end_time=30.0 * index + 30, speaker=speaker)
    return row
