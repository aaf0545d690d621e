"""The paper view as one file that needs nothing else. It uses Django's templates, unconfigured."""

from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from django.template import Context, Engine

from annotation.formats.parsed import ParsedPaper
from annotation.reading.layout import Line, lay_out

STYLESHEETS = ("hedgeapp.css", "reading/reading.css")
PAPERS_GO_HERE = "<!-- papers -->"


def write_html(papers: Iterable[ParsedPaper], assets: Path, credit: str) -> Iterator[bytes]:
    """`assets` is the folder that holds templates/ and static/."""
    engine = Engine(dirs=[str(assets / "templates")])

    def render(name: str, **values: object) -> str:
        return engine.get_template(name).render(Context(values, use_l10n=False))

    papers = iter(papers)
    first = next(papers, None)
    if first is None:
        return
    style = "\n".join((assets / "static" / name).read_text("utf-8") for name in STYLESHEETS)
    page = render("reading/file.html", title=first.title or first.key, style=style, credit=credit)
    head, _, foot = page.partition(PAPERS_GO_HERE)

    yield head.encode()
    ids = count(1)
    for paper in chain([first], papers):
        lines = (Line(next(ids), sentence) for sentence in paper.sentences)
        article = lay_out(paper.title or paper.key, lines)
        yield render("reading/article.html", article=article).encode()
    yield foot.encode()
