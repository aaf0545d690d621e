"""The charts of the run and evaluation pages."""

from collections.abc import Sequence

import numpy as np

from annotation.charts import Bar, BarChart, LineChart, Mark, Series
from annotation.models import Comparison
from annotation.runs.mistakes import Predictions
from annotation.runs.reports import Curve
from learner.metrics import precision_recall_curve

MAX_POINTS = 200


def learning_chart(curves: Sequence[Curve], kept: int | None = None) -> LineChart:
    series = [Series(curve["name"], curve["iterations"], curve["points"]) for curve in curves]
    marks = [] if kept is None else [Mark(kept, "saved model")]
    return LineChart("Learning curve", "Iteration", "Break-even point", series, marks=marks)


def signal_chart(shares: Sequence[float]) -> LineChart:
    series = Series("Hedged additions with a cue", range(len(shares)), shares)
    return LineChart("Label-free signal", "Iteration", "Share", [series], y_range=(0, 1))


def feature_chart(title: str, features: Sequence[tuple[str, float]]) -> BarChart:
    return BarChart(title, "Weight", [Bar(name, weight) for name, weight in features], ".2f")


def precision_recall_chart(comparison: Comparison) -> LineChart:
    predictions = Predictions.of(comparison)
    series = []
    for result, log_odds in zip(comparison.results, predictions.log_odds, strict=True):
        _, precision, recall = precision_recall_curve(predictions.gold, log_odds)
        # The first threshold to reach each step of recall, so that the size stays bounded.
        steps = np.searchsorted(recall, np.linspace(0, 1, MAX_POINTS + 1)[1:] * recall[-1])
        # A model that only says yes or no is one point, and a line would flatter it.
        shown = np.unique(steps) if len(recall) > 2 else np.array([0])
        series.append(Series(result["name"], recall[shown].tolist(), precision[shown].tolist()))
    return LineChart("Precision and recall", "Recall", "Precision", series, (0, 1), (0, 1))
