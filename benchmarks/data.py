"""Where the public corpora are. They are not part of the repository."""

import os
from pathlib import Path

DATA = Path(os.environ.get("HEDGEAPP_DATA") or Path(__file__).parents[2] / "shared" / "data")
