"""Paths as users type them."""

import os
from pathlib import Path


def expanded(path: Path | str) -> Path:
    """A path with ~ expanded. A name such as `~$chart.xlsx`, which is nobody's home, is kept."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on those)
