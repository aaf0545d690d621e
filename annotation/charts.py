"""Line and bar charts as SVG, with their numbers as CSV. Never imports Django.

Horizontal positions are percentages, so a chart fills any width and its text keeps its size.
Colours are presentation attributes, which the stylesheet overrides through `color` on the
classes `series-1` to `series-6`. No style attribute is written: the pages' policy forbids it.
"""

import csv
import io
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from annotation.formats.tables import guarded
from annotation.markup import Markup

COLOURS = ("#1f62b0", "#b8500f", "#1a7f5a", "#8a45a8", "#666666", "#a8325a")
DASHES = ("none", "8 4", "2 3", "10 3 2 3", "4 4", "14 4")
LEFT, RIGHT = 14, 96
TOP, PLOT_HEIGHT = 28, 240
LEGEND_ROW, BAR_ROW = 20, 36
FILE_WIDTH = 720
LABEL_LETTERS = 60


class Series(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]


class Mark(NamedTuple):
    """A labelled upright line."""

    x: float
    label: str


class Bar(NamedTuple):
    label: str
    value: float
    link: str = ""
    note: str = ""
    """Shown after the value, such as "12 of 80"."""


@dataclass
class Chart(ABC):
    title: str

    @abstractmethod
    def rows(self) -> Iterator[Sequence[str | float]]:
        """The chart's numbers, under a header."""

    @abstractmethod
    def svg(self, width: str | int = "100%") -> Markup: ...

    def csv(self) -> str:
        table = io.StringIO()
        csv.writer(table).writerows(map(_as_text, row) for row in self.rows())
        return table.getvalue()

    def figure(self) -> Markup:
        """For a page: the chart, and a link that downloads its numbers."""
        name = re.sub(r"\W+", "-", self.title.lower()).strip("-")
        address = "data:text/csv;charset=utf-8,%EF%BB%BF" + quote(self.csv(), safe=",")
        link = _tag("a", "Download the numbers (CSV)", href=address, download=f"{name}.csv")
        return _tag("figure", Markup(self.svg() + _tag("figcaption", link)), class_="chart")

    def file(self) -> str:
        """For a document: the chart on a white ground, legible under any theme."""
        ground = _tag("rect", width="100%", height="100%", fill="white")
        svg = self.svg(FILE_WIDTH).replace("<svg ", '<svg font-family="sans-serif" ', 1)
        return svg.replace("</title>", "</title>" + ground, 1) + "\n"

    def _frame(self, parts: list[Markup], width: str | int, height: int, role: str) -> Markup:
        return _tag(
            "svg",
            _join([_tag("title", self.title), *parts]),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            role=role,
            aria_label=self.title,
            font_size=13,
            fill="currentColor",
        )


@dataclass
class LineChart(Chart):
    x_label: str
    y_label: str
    series: Sequence[Series]
    x_range: tuple[float, float] | None = None
    y_range: tuple[float, float] | None = None
    marks: Sequence[Mark] = ()

    def rows(self) -> Iterator[Sequence[str | float]]:
        yield "Series", self.x_label, self.y_label
        for series in self.series:
            for x, y in _points(series):
                yield series.name, x, y

    def svg(self, width: str | int = "100%") -> Markup:
        points = [point for series in self.series for point in _points(series)]
        across = _Axis.over(self.x_range or [x for x, _ in points], whole=not self.x_range)
        upward = _Axis.over(self.y_range or [y for _, y in points])
        bottom = TOP + PLOT_HEIGHT

        parts = [_tag("text", self.y_label, x=4, y=14)]
        for tick in upward.ticks:
            y = _down(upward, tick)
            parts.append(_line(f"{LEFT}%", y, f"{RIGHT}%", y, opacity=0.15))
            parts.append(_tag("text", _number(tick), x=f"{LEFT - 1}%", y=y + 4, text_anchor="end"))
        for tick in across.ticks:
            parts.append(_centred(_number(tick), _along(across, tick), bottom + 18))
        parts.append(_centred(self.x_label, f"{(LEFT + RIGHT) / 2}%", bottom + 38))
        for mark in self.marks:
            parts.append(_mark(mark, across))
        for number, series in enumerate(self.series):
            parts.append(_series(number, series, across, upward))
        return self._frame(parts, width, bottom + 52 + LEGEND_ROW * len(self.series), "img")


@dataclass
class BarChart(Chart):
    value_label: str
    bars: Sequence[Bar]
    value_format: str = ",.0f"
    """As for `format`: ".0%" shows shares."""

    def rows(self) -> Iterator[Sequence[str | float]]:
        yield "Name", self.value_label, "Note"
        for bar in self.bars:
            yield bar.label, bar.value, bar.note

    def svg(self, width: str | int = "100%") -> Markup:
        longest = max((abs(bar.value) for bar in self.bars), default=0) or 1
        parts = [_tag("text", self.value_label, x="100%", y=14, text_anchor="end", opacity=0.8)]
        for row, bar in enumerate(self.bars):
            parts.append(self._bar(bar, abs(bar.value) / longest, 20 + BAR_ROW * row))
        return self._frame(parts, width, 24 + BAR_ROW * len(self.bars), "group")

    def _bar(self, bar: Bar, share: float, top: int) -> Markup:
        value = format(bar.value, self.value_format) + (f" ({bar.note})" if bar.note else "")
        label = bar.label if len(bar.label) <= LABEL_LETTERS else bar.label[:LABEL_LETTERS] + "…"
        name = _tag("text", label, y=top + 14, text_decoration="underline" if bar.link else None)
        shape = _tag("rect", y=top + 20, width=f"{share:.2%}", height=10, rx=2, fill="currentColor")
        parts = [
            _tag("title", f"{bar.label}: {value}"),
            _tag("rect", y=top, width="100%", height=BAR_ROW, fill="transparent"),
            # A nested picture clips the label, which on a narrow screen would run over the value.
            _tag("svg", name, width="66%"),
            _tag("text", value, x="100%", y=top + 14, text_anchor="end"),
            _coloured(int(bar.value < 0), [shape]),
        ]
        return _tag("a" if bar.link else "g", _join(parts), href=bar.link or None)


class _Axis(NamedTuple):
    ticks: list[float]

    @classmethod
    def over(cls, values: Sequence[float], whole: bool = False) -> "_Axis":
        """About five round ticks that take in the values. `whole` keeps counts from halving."""
        low, high = min(values, default=0), max(values, default=1)
        rough = ((high - low) or abs(high) or 1) / 6
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
        if whole and all(value % 1 == 0 for value in values):
            step = max(step, 1)
        first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
        return cls([number * step for number in range(first, max(last, first + 1) + 1)])

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def _points(series: Series) -> list[tuple[float, float]]:
    pairs = zip(series.x, series.y, strict=True)
    return [(float(x), float(y)) for x, y in pairs if math.isfinite(x) and math.isfinite(y)]


def _along(axis: _Axis, value: float) -> str:
    return f"{LEFT + (RIGHT - LEFT) * axis.share(value):.2f}%"


def _down(axis: _Axis, value: float) -> float:
    return round(TOP + PLOT_HEIGHT * (1 - axis.share(value)), 1)


def _series(number: int, series: Series, across: _Axis, upward: _Axis) -> Markup:
    points = _points(series)
    stroke = {"stroke_width": 2, "stroke_dasharray": DASHES[number % len(DASHES)]}
    path = " ".join(f"{1000 * across.share(x):.1f},{_down(upward, y) - TOP:.1f}" for x, y in points)
    line = _tag(
        "polyline",
        points=path,
        fill="none",
        stroke="currentColor",
        vector_effect="non-scaling-stroke",
        **stroke,
    )
    plot = _tag(
        "svg",
        line,
        x=f"{LEFT}%",
        y=TOP - 2,
        width=f"{RIGHT - LEFT}%",
        height=PLOT_HEIGHT + 4,
        viewBox=f"0 -2 1000 {PLOT_HEIGHT + 4}",
        preserveAspectRatio="none",
    )
    row = TOP + PLOT_HEIGHT + 58 + LEGEND_ROW * number
    shapes = [plot, _line(4, row, 40, row, **stroke)]
    if len(points) == 1:
        [(x, y)] = points
        dot = {"r": 4, "fill": "currentColor"}
        shapes = [
            _tag("circle", cx=_along(across, x), cy=_down(upward, y), **dot),
            _tag("circle", cx=22, cy=row, **dot),
        ]
    return _join([_coloured(number, shapes), _tag("text", series.name, x=48, y=row + 4)])


def _mark(mark: Mark, across: _Axis) -> Markup:
    x, bottom = _along(across, mark.x), TOP + PLOT_HEIGHT
    anchor, shift = ("end", -5) if across.share(mark.x) > 0.5 else ("start", 5)
    label = _tag("text", mark.label, x=x, dx=shift, y=bottom - 6, text_anchor=anchor)
    return _join([_line(x, TOP, x, bottom, opacity=0.5), label])


def _coloured(number: int, shapes: list[Markup]) -> Markup:
    index = number % len(COLOURS)
    return _tag("g", _join(shapes), class_=f"series-{index + 1}", color=COLOURS[index])


def _line(x1: object, y1: object, x2: object, y2: object, **attributes: object) -> Markup:
    return _tag("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="currentColor", **attributes)


def _centred(text: str, x: str, y: float) -> Markup:
    return _tag("text", text, x=x, y=y, text_anchor="middle")


def _number(value: float) -> str:
    return f"{round(value, 9):,.10g}"


def _join(parts: Sequence[Markup]) -> Markup:
    return Markup("".join(parts))


def _tag(name: str, /, *content: str, **attributes: object) -> Markup:
    """An element. Content that is not Markup, and every attribute, is escaped."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inner = "".join(part if isinstance(part, Markup) else escape(part) for part in content)
    return Markup(f"<{name}{written}>{inner}</{name}>")


def _as_text(cell: str | float) -> str:
    return guarded(cell) if isinstance(cell, str) else f"{cell:.10g}"
