from typing import Any

from django.db import migrations

INDEX = {
    "sqlite": (
        "CREATE VIRTUAL TABLE sentence_search USING fts5"
        "(text, project_id, content=annotation_sentence, content_rowid=id, columnsize=0)"
    ),
    "postgresql": (
        "CREATE INDEX sentence_search ON annotation_sentence USING gin "
        "(to_tsvector('simple', regexp_replace(text, '[^A-Za-z0-9]+', ' ', 'g')))"
    ),
}


def create_index(apps: Any, schema_editor: Any) -> None:
    schema_editor.execute(INDEX[schema_editor.connection.vendor])


class Migration(migrations.Migration):
    dependencies = [("annotation", "0001_initial")]
    operations = [migrations.RunPython(create_index)]
