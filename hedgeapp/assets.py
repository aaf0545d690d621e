"""The wheel carries templates and static files inside the package, a checkout beside it."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
