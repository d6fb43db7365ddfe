"""Which process runs a table. Each holds a lock on a file of its own for as long as it lives."""

import secrets
from pathlib import Path

from upcard.storage.locks import Lock


class Runners:
    """Use it while writing to the database, so that no two processes do so at once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "running"
        self._own: Lock | None = None

    def this_one(self) -> str:
        if self._own is None:
            self._folder.mkdir(exist_ok=True)
            self._own = Lock(self._folder / f"{secrets.token_hex(8)}.lock")
            self._own.acquire()
        return self._own.path.stem

    def others(self) -> set[str]:
        """Those that are alive. The files of the dead are swept up."""
        alive = set()
        for path in self._folder.glob("*.lock"):
            if self._own is None or path != self._own.path:
                lock = Lock(path)
                if lock.acquire():
                    lock.remove()
                else:
                    lock.close()
                    alive.add(path.stem)
        return alive

    def close(self) -> None:
        if self._own:
            self._own.remove()
