import csv
import io

import pytest
from lxml import etree

from annotation.charts import Bar, BarChart, LineChart, Mark, Series

HOSTILE = '=1+1 <script>"&'


def parsed(chart):
    return etree.fromstring(chart.file())


def texts(chart):
    return [element.text for element in parsed(chart).iter("{*}text")]


def test_a_line_chart_labels_its_axes_with_round_ticks():
    chart = LineChart("Curve", "Iteration", "Score", [Series("Ours", [0, 150], [0.52, 0.78])])
    assert {"Iteration", "Score", "Ours", "0.5", "0.8", "0", "150"} <= set(texts(chart))


def test_points_land_where_the_axes_say():
    chart = LineChart("Curve", "x", "y", [Series("a", [0, 5, 10], [0, 0.5, 1])])
    [line] = parsed(chart).iter("{*}polyline")
    assert line.get("points") == "0.0,240.0 500.0,120.0 1000.0,0.0"


def test_series_differ_by_more_than_colour():
    chart = LineChart("Curve", "x", "y", [Series(name, [0, 1], [0, 1]) for name in "abcdef"])
    assert len({line.get("stroke-dasharray") for line in parsed(chart).iter("{*}polyline")}) == 6


@pytest.mark.parametrize("values", [[], [0.5], [0, 0], [float("nan"), 1]])
def test_empty_flat_and_undefined_series_still_draw(values):
    chart = LineChart("Curve", "x", "y", [Series("a", range(len(values)), values)])
    assert "nan" not in chart.svg()
    assert "a" in texts(chart)


@pytest.mark.parametrize(
    "chart",
    [
        BarChart(HOSTILE, HOSTILE, [Bar(HOSTILE, 3, link='/a?b="c"', note=HOSTILE)]),
        LineChart(HOSTILE, "x", "y", [Series(HOSTILE, [1], [2])], marks=[Mark(1, HOSTILE)]),
    ],
)
def test_text_stays_text_in_the_page_and_in_a_spreadsheet(chart):
    assert HOSTILE in texts(chart)
    assert "<script" not in chart.figure()
    assert "style=" not in chart.figure()
    assert list(csv.reader(io.StringIO(chart.csv())))[1][0] == "'" + HOSTILE


def test_bars_are_in_proportion_and_can_be_links():
    chart = BarChart("Cues", "Share", [Bar("may", 0.5, "/may"), Bar("might", 0.25)], ".0%")
    root = parsed(chart)
    assert [bar.get("width") for bar in root.iterfind(".//{*}rect[@rx]")] == ["100.00%", "50.00%"]
    assert [link.get("href") for link in root.iter("{*}a")] == ["/may"]
    assert "25%" in texts(chart)
