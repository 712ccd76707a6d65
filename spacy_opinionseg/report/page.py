"""A summary as one HTML file, with its styles, script and texts inside."""

import base64
import hashlib
from collections import defaultdict
from importlib.resources import files
from typing import Any, TextIO

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from .records import Record, Segment
from .summary import Summary
from .topics import Topics
from .trend import Trend, day_name

_LOOSE_ENDS = " ,;:，、；،-–—"
_QUOTATION_CHARS = 240


def write_page(summary: Summary, file: TextIO, *, title: str) -> None:
    topics = Topics(summary.sample)
    trend = Trend(summary.days) if summary.days else None
    with_text = summary.records.total() - summary.blank
    scale = with_text / len(summary.sample) if summary.sample else 1
    script = _asset("page.js")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters.update(
        number="{:,}".format,
        percent=_percent,
        day=day_name,
        quotation=_quotation,
        estimate=lambda count: _estimate(count, scale),
    )
    page = environment.from_string(_asset("page.html")).render(
        title=title,
        summary=summary,
        sampled=scale > 1,
        topics=topics.ranked,
        most_mentions=max(
            (len(top[0].mentions[label]) for label, top in topics.ranked.items() if top), default=0
        ),
        group_topics=topics.distinctive(),
        trend=trend,
        data=_texts(summary, topics, trend),
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # JSON input can hold half a surrogate pair, which UTF-8 can't.
    file.write(page.lstrip().encode(errors="replace").decode())


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text(encoding="utf-8")


def _percent(fraction: float) -> str:
    if 0 < fraction < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= fraction < 1 else f"{fraction:.0%}"


def _estimate(count: int, scale: float) -> str:
    """A count in the sample, as a count in the whole with no more digits than it deserves."""
    return f"{count:,}" if scale == 1 else f"≈{float(f'{count * scale:.2g}'):,.0f}"


def _quotation(text: str) -> str:
    quoted = text[:_QUOTATION_CHARS].strip(_LOOSE_ENDS)
    return quoted + "…" if len(text) > _QUOTATION_CHARS else quoted


def _texts(summary: Summary, topics: Topics, trend: Trend | None) -> list[dict[str, Any]]:
    """The sample for page.js. Segments come as strings, since its offsets would be UTF-16's."""
    ranks: dict[Segment, list[int]] = defaultdict(list)
    for label, ranked in topics.ranked.items():
        for rank, topic in enumerate(ranked):
            for opinion in topic.mentions[label]:
                ranks[opinion.segment].append(rank)

    def segment(each: Segment) -> list[Any]:
        """A list keeps the page small. The top of page.js names its fields."""
        fields: list[Any] = [each.space_before + each.text, each.label[:3], ranks.get(each, [])]
        if each.start_time is not None:
            fields += [each.start_time, each.end_time, each.speaker, round(each.score, 2)]
        return fields

    def text(record: Record) -> dict[str, Any]:
        fields = {
            "id": record.id,
            "verdict": record.verdict,
            "source": record.source,
            "group": record.group,
            "segments": list(map(segment, record.segments)),
        }
        if record.day and summary.dates and trend:
            day = summary.dates.decide(record.day)
            fields |= {"day": day_name(day), "period": trend.period_of(day)}
        return {name: value for name, value in fields.items() if value is not None}

    return list(map(text, summary.sample))
