"""doccano's exports, as sentence records."""

from collections.abc import Iterable, Iterator

from annotation.formats.batches import PlacedRecord
from annotation.formats.columns import Record
from learner.errors import InputError


def is_export(record: Record) -> bool:
    """A file for each person, under their name."""
    has_lists = any(isinstance(record.get(name), list) for name in ("label", "cats", "entities"))
    return "Comments" in record or ("id" in record and has_lists)


def is_early_export(record: Record) -> bool:
    return "text" in record and isinstance(record.get("annotations"), list)


def early_records(placed: Iterable[PlacedRecord]) -> Iterator[PlacedRecord]:
    """One record a person. Labels are database ids, so `1` must not be taken for hedged."""
    for place, record in placed:
        by_user: dict[str, list[object]] = {}
        for each in record.get("annotations") or ():
            if not isinstance(each, dict) or "label" not in each:
                raise InputError(f"{place}: {str(each)[:60]} cannot be read as a label")
            name = f"id {each['label']}" if isinstance(each["label"], int) else each["label"]
            user = f"user {each['user']}" if "user" in each else ""
            label = each | {"label": name} if "start_offset" in each else name
            by_user.setdefault(user, []).append(label)
        for user, labels in by_user.items():
            yield place, {"text": record.get("text"), "annotator": user, "label": labels}
        if not by_user:
            yield place, {"text": record.get("text"), "annotator": "", "label": None}
