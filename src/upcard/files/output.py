"""Files that the user asks for, refused by name when they cannot be written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from upcard.files.paths import expanded
from upcard.game.errors import BadInput


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """Give the path with ~ expanded, and turn the system's refusal into ours."""
    try:
        yield expanded(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """Refuse a file before the long work that would fill it, and leave it as it is."""
    with writing(path) as file:
        is_new = not os.path.lexists(file)
        file.open("ab").close()
        if is_new:
            file.unlink()


def write_file(path: Path, contents: bytes) -> None:
    with writing(path) as file:
        file.write_bytes(contents)
