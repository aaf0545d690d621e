from django.db import connection, models


def lock(row: models.Model) -> None:
    """Until this transaction ends, others that lock the row wait. On SQLite they do anyway.

    Where several are needed, lock a project before a member, and a member before a round.
    """
    if connection.features.has_select_for_update:
        rows = type(row)._default_manager.select_for_update(no_key=True)
        list(rows.filter(pk=row.pk).values_list("pk"))
