"""A Markdown page with its charts."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from textwrap import fill

from annotation.charts import Chart

LINE_WIDTH = 110


class Page:
    def __init__(self) -> None:
        self.blocks: list[str] = []
        self.charts: dict[str, Chart] = {}

    def heading(self, title: str, level: int = 3) -> None:
        self.blocks.append(f"{'#' * level} {title}")

    def text(self, paragraph: str) -> None:
        self.blocks.append(fill(paragraph, LINE_WIDTH, break_on_hyphens=False))

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        lines = [header, ["---"] * len(header), *([cell(value) for value in row] for row in rows)]
        self.blocks.append("\n".join(f"| {' | '.join(line)} |" for line in lines))

    def chart(self, name: str, chart: Chart) -> None:
        self.charts[name] = chart
        self.blocks.append(
            f"![{chart.title}](results/{name}.svg)\n\n[The numbers](results/{name}.csv)"
        )

    def write(self, folder: Path) -> Path:
        (folder / "results").mkdir(parents=True, exist_ok=True)
        for name, chart in self.charts.items():
            (folder / "results" / f"{name}.svg").write_text(chart.file(), encoding="utf-8")
            (folder / "results" / f"{name}.csv").write_bytes(chart.csv().replace("\r", "").encode())
        path = folder / "results.md"
        path.write_text("\n\n".join(self.blocks) + "\n", encoding="utf-8")
        return path


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
