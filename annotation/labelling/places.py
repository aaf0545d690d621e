"""Finding one's way through a share.

These run between a key and the next sentence. They are SQL because the ORM takes ten times
as long to build each query as the database takes to answer it.
"""

from django.db import connection

from annotation.labelling.shares import decisions_of
from annotation.models import ANSWERS, Share

IN_SHARE = "SELECT place FROM annotation_assignment AS assignment WHERE share_id = %s"

UNLABELLED = f"""NOT EXISTS (
    SELECT 1 FROM annotation_decision AS decision
    WHERE round_id = %s AND member_id = %s AND decision.sentence_id = assignment.sentence_id
        AND "current" AND label IN ({", ".join(f"'{label}'" for label in ANSWERS)})
)"""


def first_place(share: Share, condition: str, *values: int, order: str = "place") -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(f"{IN_SHARE} AND {condition} ORDER BY {order} LIMIT 1", [share.id, *values])
        row = cursor.fetchone()
    return row[0] if row else None


def next_to_label(share: Share, start: int) -> int | None:
    """The first from `start` on. After the last come the ones that were skipped."""
    for condition in (f"place >= %s AND {UNLABELLED}", f"place < %s AND {UNLABELLED}"):
        place = first_place(share, condition, start, share.round_id, share.member_id)
        if place is not None:
            return place
    return None


def resume(share: Share) -> int | None:
    latest = decisions_of(share).order_by("-id").values_list("sentence", flat=True).first()
    place = latest and first_place(share, "sentence_id = %s", latest)
    return next_to_label(share, place or 0)


def following(share: Share, place: int) -> int | None:
    later = first_place(share, "place > %s", place)
    return next_to_label(share, 0) if later is None else later


def preceding(share: Share, place: int) -> int:
    earlier = first_place(share, "place < %s", place, order="place DESC")
    return place if earlier is None else earlier
