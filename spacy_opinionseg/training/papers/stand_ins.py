"""Balanced corpora of reviews, in place of Medrouk and Pappa's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, cycle
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import srsly

from ...labels import LABELS, NEGATIVE, NEUTRAL, POSITIVE, only
from ...pipeline.tokenizer import blank
from ..corpora.catalogue import Source, read_catalogue
from ..corpora.reading import read_source
from ..corpora.splits import fingerprints
from ..texts import Text, write_docs

# Dealt in turn, so that a review has the same part in every corpus that holds it.
_PARTS = ["test"] * 6 + ["dev"] + ["train"] * 13


class _Couple(NamedTuple):
    domain: str
    positive: Text
    negative: Text


def write_stand_ins(assets: Path, downloads: Path, output: Path) -> None:
    """Write OUTPUT/<corpus>/<part>/reviews.<language>.spacy, with 30% of each for the test."""
    plan: Any = srsly.read_yaml(assets / "stand_ins.yml")
    sources = [*read_catalogue(assets / "corpora.yml"), *read_catalogue(assets / "stand_ins.yml")]
    used = {name for domains in plan["domains"].values() for name in chain(*domains.values())}
    # Our CNN is pretrained on the other sets, so nothing that they hold may be tested on.
    others = (read_source(source, downloads) for source in sources if source.name not in used)
    seen = {mark for text, _ in chain(*others) for mark in fingerprints(text.text)}
    nlp = blank()
    for language, domains in plan["domains"].items():
        couples = list(_couples(language, domains, sources, downloads, seen))
        for corpus, sizes in plan["corpora"].items():
            if not (chosen := couples[: sizes.get(language, 0) // 2]):
                continue
            for part in set(_PARTS):
                dealt = (both for (_, *both), to in zip(chosen, cycle(_PARTS)) if to == part)
                docs = (text.to_doc(nlp) for text in chain.from_iterable(dealt))
                write_docs(output / corpus / part / f"reviews.{language}.spacy", docs)
            counts = Counter(couple.domain for couple in chosen).items()
            print(f"{corpus}, {language}:", ", ".join(f"{2 * n:,} {name}" for name, n in counts))


def _couples(
    language: str,
    domains: dict[str, list[str]],
    sources: list[Source],
    downloads: Path,
    seen: set[str],
) -> Iterator[_Couple]:
    """The sets overlap, and some cut reviews short, so a shared sentence makes a duplicate."""
    for domain, names in domains.items():
        by_label: dict[str, list[Text]] = {label: [] for label in LABELS}
        for source in (source for source in sources if source.name in names):
            for text, _ in read_source(replace(source, most_per_label=None), downloads):
                if text.language == language and seen.isdisjoint(found := fingerprints(text.text)):
                    seen.update(found)
                    label = text.clear_label or NEUTRAL
                    cats = dict(zip(LABELS, only(label), strict=True))
                    by_label[label].append(replace(text, cats=cats))
        for texts in by_label.values():
            Random(0).shuffle(texts)
        for couple in zip(by_label[POSITIVE], by_label[NEGATIVE], strict=False):
            yield _Couple(domain, *couple)
