"""The SQLite file: where it is, whether it can be trusted, and how it is written to."""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from upcard.files.paths import expanded
from upcard.game.errors import BadInput, Refusal
from upcard.language.catalogue import Language
from upcard.storage.locks import Lock
from upcard.storage.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "upcard.sqlite3"
PATIENCE = 10  # seconds to wait for another process's write
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_NO_ROOM = 1_000_000  # bytes


class StoreError(BadInput):
    """The database cannot be used. The message says why, and what to do."""


class CannotSave(Refusal):
    """A write failed, and changed nothing. It may work later."""

    def __str__(self) -> str:
        return Language().say(f"refusal.{self.code}", **self.facts)


def home_folder() -> Path:
    chosen = os.environ.get("UPCARD_HOME")
    return expanded(chosen) if chosen else user_data_path("upcard", appauthor=False)


def _code(error: Exception) -> str:
    return str(getattr(error, "sqlite_errorname", ""))


def _columns(sql: sqlite3.Connection) -> set[tuple[str, str]]:
    query = """SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c
        WHERE m.type = 'table'"""
    return set(sql.execute(query))


def _columns_due(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as sql:
        for statement in chain(*MIGRATIONS[:version]):
            sql.execute(statement)
        return _columns(sql)


class Database:
    """One connection, for one thread at a time."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.path = self.folder / FILE_NAME
        self._fault: StoreError | None = None
        try:
            with ExitStack() as undo:
                self._open(undo)
                undo.pop_all()
        except (OSError, sqlite3.Error, CannotSave) as error:
            if _code(error).startswith(_DAMAGE):
                raise self.damaged(error) from None
            if isinstance(error, CannotSave):
                is_full, reason = error.code == "disk-full", error.facts["reason"]
            else:
                is_full, reason = self._is_full(error), getattr(error, "strerror", error)
            why = "the disk is full" if is_full else reason
            raise StoreError(
                f"Cannot open {self.path}: {why}. Set UPCARD_HOME to use another folder."
            ) from None

    def _open(self, undo: ExitStack) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds unseen cards
        # Before 3.51.3, SQLite can corrupt its file if one process checkpoints while another
        # writes. A checkpoint follows its commit, outside SQLite's own lock but inside this one.
        self._writer = undo.enter_context(closing(Lock(self.folder / "writer.lock", PATIENCE)))
        version = self._inspect() if self.path.exists() else 0
        self._sql = sqlite3.connect(
            self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        undo.callback(self._sql.close)
        self._sql.execute("PRAGMA synchronous = FULL")
        self._sql.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync stops at the cache
        if version < len(MIGRATIONS):
            self._migrate()

    def _inspect(self) -> int:
        """The file's version, found without the right to write to it."""
        uri = f"{self.path.as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True, timeout=PATIENCE)) as sql:
            sql.execute("BEGIN")
            if not sql.execute("SELECT 1 FROM sqlite_master").fetchone():
                return 0
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise self.damaged("it is another program's database")
            version = self._version(sql)
            if sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self.damaged("it fails SQLite's check")
            if version < 1 or not _columns_due(version) <= _columns(sql):
                raise self.damaged("its tables are not those of its format")
            return version

    def _version(self, sql: sqlite3.Connection) -> int:
        version: int = sql.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError(
                f"{self.path} was written by a newer Upcard (format {version}; this one knows "
                f"{len(MIGRATIONS)}), and has been left untouched. Upgrade Upcard, or set "
                "UPCARD_HOME to use another folder."
            )
        return version

    def _migrate(self) -> None:
        with self._alone():
            self._sql.execute("PRAGMA journal_mode = WAL")
        with self.writing() as sql:
            due = MIGRATIONS[self._version(sql) :]  # another process may have been first
            for statement in chain(*due):
                sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def damaged(self, why: object) -> StoreError:
        return StoreError(
            f"{self.path} is damaged ({why}), and has been left untouched. Restore a copy of it, "
            "or move it away to start afresh."
        )

    def _is_full(self, error: Exception) -> bool:
        if _code(error) == "SQLITE_FULL" or getattr(error, "errno", None) == errno.ENOSPC:
            return True
        # Outside the main file, SQLite reports a full disk as any other failure to write.
        return self.folder.is_dir() and shutil.disk_usage(self.folder).free < _NO_ROOM

    @contextmanager
    def _alone(self) -> Iterator[None]:
        if not self._writer.acquire():
            raise CannotSave("cannot-save", reason="database is locked")
        try:
            yield
        finally:
            self._writer.release()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. When the block ends it is on the disk, or else none of it happened.

        A block inside another is undone alone if it fails, and is saved when the outer one is.
        """
        with self._part() if self._sql.in_transaction else self._whole():
            yield self._sql

    @contextmanager
    def _part(self) -> Iterator[None]:
        self._sql.execute("SAVEPOINT part")
        try:
            yield
        except sqlite3.Error:
            raise  # SQLite may have given up the whole transaction, so the outer block must too
        except Exception:
            self._sql.execute("ROLLBACK TO part")
            self._sql.execute("RELEASE part")
            raise
        self._sql.execute("RELEASE part")

    @contextmanager
    def _whole(self) -> Iterator[None]:
        if self._fault:
            raise self._fault
        try:
            with self._alone(), self._sql as sql:
                sql.execute("BEGIN IMMEDIATE")
                self._version(sql)  # a newer Upcard may have migrated it meanwhile
                yield
        except (OSError, sqlite3.DatabaseError) as error:
            if _code(error).startswith(_DAMAGE):
                self._fault = self.damaged(error)
                raise self._fault from None
            if not isinstance(error, OSError | sqlite3.OperationalError):
                raise
            code = "disk-full" if self._is_full(error) else "cannot-save"
            raise CannotSave(code, reason=str(getattr(error, "strerror", error))) from None

    def rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._sql.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            if not _code(error).startswith(_DAMAGE):
                raise
            self._fault = self.damaged(error)
            raise self._fault from None

    @contextmanager
    def decoding(self, what: str) -> Iterator[None]:
        """Report stored JSON that does not hold what it should as the damage that it is."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self.damaged(f"{what} cannot be read") from None

    def close(self) -> None:
        self._writer.acquire()  # the last to close checkpoints
        self._sql.close()
        self._writer.close()
