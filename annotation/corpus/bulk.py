from annotation.rows import in_batches, insert_rows  # noqa: F401
