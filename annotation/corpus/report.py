"""What an import did, and which files it could not read."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from annotation.formats.parsed import BadFile, Question
from annotation.wording import counted

MOST_NAMED = 10_000
COUNTS = ("papers", "sentences", "labels", "known", "replaced", "abstracts", "bad")


@dataclass
class Report:
    papers: int = 0
    sentences: int = 0
    labels: int = 0
    known: int = 0
    """Papers that the project had already."""
    replaced: int = 0
    """Labels that took the place of the same person's earlier ones."""
    abstracts: int = 0
    """Papers of which Europe PMC gave only the abstract."""
    labels_withheld: bool = False
    """The reader is labelling blind, so the labels are not counted."""
    bad: int = 0
    bad_files: list[BadFile] = field(default_factory=list)

    def note(self, bad_file: BadFile) -> None:
        self.bad += 1
        if len(self.bad_files) < MOST_NAMED:
            self.bad_files.append(bad_file)

    def settle(self, files: set[str], left_out: bool) -> None:
        """Stops asking about these files. Those that are to be read again leave this report."""
        asked = [each for each in self.unclear if each.file in files]
        others = [each for each in self.bad_files if not (each.question and each.file in files)]
        if left_out:
            self.bad_files = others + [BadFile(each.file, "it was left out") for each in asked]
        else:
            self.bad_files = others
            self.bad -= len(asked)

    @property
    def unclear(self) -> list[BadFile]:
        return [each for each in self.bad_files if each.question]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def adding_up(cls, results: list[Any]) -> Self:
        bad_files = [
            BadFile(each["file"], each["cause"], each["question"] and Question(**each["question"]))
            for result in results
            for each in result["bad_files"]
        ]
        counts: dict[str, Any] = {name: sum(result[name] for result in results) for name in COUNTS}
        return cls(**counts, bad_files=sorted(bad_files, key=lambda each: each.file))

    def __str__(self) -> str:
        labels = "any new labels" if self.labels_withheld else counted(self.labels, "label")
        papers, sentences = counted(self.papers, "paper"), counted(self.sentences, "sentence")
        lines = [f"Added {papers}, {sentences} and {labels}."]
        if self.known:
            lines.append(f"The project already had {counted(self.known, 'paper')}.")
        if self.replaced:
            lines.append(f"{counted(self.replaced, 'label')} replaced the same person's last.")
        if self.bad:
            lines.append(f"{counted(self.bad, 'file')} could not be imported.")
        return " ".join(lines)


def summary_of(names: list[str]) -> str:
    first, *others = dict.fromkeys(names)
    return f"{first} and {len(others):,} more" if others else first
