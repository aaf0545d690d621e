"""A backup is a zip of every table, as JSON, and of the stored files.

It names no database engine, so it restores on either. It lists its migrations, so a later version
can make the tables as they were, fill them, and migrate forward.
"""

FORMAT_VERSION = 1
MANIFEST = "backup.json"
