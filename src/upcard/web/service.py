"""All that a running server holds, and how it starts and stops."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from upcard.game.rules import Rules
from upcard.storage.store import Store
from upcard.table.advice import prepare
from upcard.web.gate import Gate
from upcard.web.plumbing.limits import Allowances
from upcard.web.plumbing.problems import log
from upcard.web.plumbing.settings import Settings
from upcard.web.plumbing.workers import SolverThread, StoreThread
from upcard.web.table.connection import Post
from upcard.web.table.live_table import Moment, Staff
from upcard.web.table.tables import Tables

# It gives the work that a moment calls for, if any: a task for every move would cost too much.
Listener = Callable[["Service", Moment], Coroutine[Any, Any, None] | None]


def _warm_up(rules: Rules) -> None:
    """Load the solver, or on a first run compile it, before anyone asks for a hint."""
    from upcard.analysis.solution import solve

    solve(Rules()).hand("8 8", "T")
    prepare(rules)
    gc.freeze()  # Numba's many objects would make each full collection a pause at every table


class Service:
    def __init__(self, store: Store, settings: Settings, listeners: Sequence[Listener]) -> None:
        self.settings = settings
        # The tables have threads of their own, so that no page's request keeps them waiting.
        self.table_store = StoreThread(store)
        self._pages_store = Store(store.database.folder, inspect=False)
        self.stored = StoreThread(self._pages_store)
        self.gate = Gate(store.database.folder, settings)
        solver_thread = partial(SolverThread, settings.limits.solver_jobs, by_turns=True)
        self.solver = solver_thread()
        self.table_solver = solver_thread()
        self.plain_work = solver_thread()  # it never has to compile
        self.reader = solver_thread()  # of what callers write
        self.tables = Tables(Staff(settings, self.table_store, self.table_solver, self._report))
        self.post = Post()
        self.new_tables = Allowances(settings.limits.new_tables)
        self._listeners = listeners
        self._tasks: set[asyncio.Task[None]] = set()

    def _report(self, moment: Moment) -> None:
        for listener in self._listeners:
            if work := listener(self, moment):
                self.in_background(work)

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A job in the background failed.", exc_info=task.exception())

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.in_background(self.tables.keep_tidy())
        if self.settings.warm_up:
            self.in_background(self.solver.run(_warm_up, self.settings.rules or Rules()))
        try:
            yield
        finally:
            for task in self._tasks:
                task.cancel()
            await self.tables.stop()
            for thread in (self.solver, self.table_solver, self.plain_work, self.reader):
                thread.stop()
            self.table_store.stop()
            self.stored.stop()
            self._pages_store.close()
            self.gate.close()
