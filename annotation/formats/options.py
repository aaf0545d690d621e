"""What a person can say about how to read their files."""

from dataclasses import dataclass, field

NO_COLUMN = "-"
NO_LABEL = "skip"


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Every field holds JSON, so a job can store `asdict(options)`."""

    split: bool = False
    """Split the rows of tables and of JSON into sentences."""
    text_only: bool = False
    """Ignore all labels, and keep rows in their order even where papers alternate."""
    text_column: str = ""
    """A column's name, or its number from 1. Left empty, it is found by its name."""
    label_column: str = ""
    """As `text_column`. For this and the next two, `-` says that there is no such column."""
    doc_column: str = ""
    annotator_column: str = ""
    label_map: dict[str, str] = field(default_factory=dict)
    """From a label in the file to `spec`, `nspec`, `not_a_sentence` or `skip`."""
    annotator: str = ""
    """Whose labels they are, where the file does not say."""


DEFAULTS = ReadOptions()
