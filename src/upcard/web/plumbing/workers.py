"""The threads that keep slow work off the event loop: the disk's, and the solver's."""

import asyncio
import sqlite3
from bisect import insort
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context
from functools import partial
from operator import attrgetter
from threading import Lock
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from upcard.storage.database import StoreError
from upcard.storage.store import Store
from upcard.web.plumbing.fairness import CLIENT, greediest
from upcard.web.plumbing.problems import Problem

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# Between commits, once writes come faster than they are saved. A commit costs as much as a command,
# so they had better share one. A write that comes alone does not wait.
BUSY_SECONDS = 0.03


class _Write(NamedTuple):
    work: Callable[[Store], Any]
    then: Callable[[Any], None]
    answer: asyncio.Future[Any]


class StoreThread:
    """Call it with a function that takes the store. Calls run one at a time, in order."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "store")
        self._turn = asyncio.Lock()
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def __call__(
        self,
        work: Callable[Concatenate[Store, Arguments], Answer],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        async with self._turn:
            return await self._in_thread(partial(work, self._store, *arguments, **named))

    async def _in_thread(self, work: Callable[[], Answer]) -> Answer:
        return await asyncio.wrap_future(self._thread.submit(work))

    def write(
        self,
        work: Callable[[Store], Answer],
        then: Callable[[Answer | Exception], None] = lambda _: None,
    ) -> asyncio.Future[Answer]:
        """Do a short write, sharing one commit with any others that are waiting.

        The thread does what can block: taking the lock, and committing. The work between them
        runs on the event loop, because a thread gives up the GIL several times for each SQL
        statement, and winning it back from a busy loop takes far longer than the statement.

        `then` is told how it went before any later commit begins, even if the caller has gone.
        """
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(work, then, answer))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._keep_writing())
        return answer

    async def _keep_writing(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            writes, self._waiting = self._waiting, []
            began = loop.time()
            try:
                async with self._turn:
                    outcomes = await self._commit(writes)
            except Exception as error:
                outcomes = [error] * len(writes)
            for write, outcome in zip(writes, outcomes, strict=True):
                loop.call_soon(write.then, outcome)
            for (*_, answer), outcome in zip(writes, outcomes, strict=True):
                if not answer.cancelled():
                    failed = isinstance(outcome, Exception)
                    (answer.set_exception if failed else answer.set_result)(outcome)
            if len(writes) > 1:
                await asyncio.sleep(began + BUSY_SECONDS - loop.time())

    async def _commit(self, writes: list[_Write]) -> list[Any]:
        """Save the writes, and give each one's answer or error."""
        outcomes = []
        with ExitStack() as transaction:
            await self._in_thread(
                partial(transaction.enter_context, self._store.database.writing())
            )
            for write in writes:
                try:
                    outcomes.append(write.work(self._store))
                except (sqlite3.Error, StoreError):
                    raise
                except Exception as error:  # this one is refused; the others stand
                    outcomes.append(error)
            await self._in_thread(transaction.pop_all().close)
        return outcomes

    def stop(self) -> None:
        self._thread.shutdown()


class _Job(NamedTuple):
    work: Callable[[], Any]
    client: str
    turn: int
    answer: asyncio.Future[Any]


class SolverThread:
    """A short queue of jobs. When it is full, the client who has most in it is refused one.

    With `by_turns` clients are served in rotation. Without, jobs run in the order that they came.
    """

    def __init__(self, most_jobs: int, *, by_turns: bool = False) -> None:
        self._most, self._by_turns = most_jobs, by_turns
        self._thread = ThreadPoolExecutor(1, "solver")
        self._lock = Lock()  # the loop and the thread both change `_waiting` and `_running`
        self._waiting: list[_Job] = []
        self._running: _Job | None = None

    async def run(
        self,
        work: Callable[Arguments, Answer],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        with self._lock:
            self._queue(partial(copy_context().run, partial(work, *arguments, **named)), answer)
            if self._running is None and (job := self._take_next()):
                self._thread.submit(self._keep_working, job)
        return await answer

    def _queue(self, work: Callable[[], Any], answer: asyncio.Future[Any]) -> None:
        client, now = CLIENT.get(), self._running.turn if self._running else 0
        waiting = self._waiting = [job for job in self._waiting if not job.answer.cancelled()]
        last = max((job.turn for job in waiting if job.client == client), default=now)
        insort(waiting, _Job(work, client, last + self._by_turns, answer), key=attrgetter("turn"))
        if len(waiting) + bool(self._running) > self._most:
            loser = greediest(
                [client, *(job.client for job in waiting if job.answer is not answer)]
            )
            refused = next(job for job in reversed(waiting) if job.client == loser)
            waiting.remove(refused)
            refused.answer.set_exception(Problem(503, "solver-busy"))

    def _take_next(self) -> _Job | None:
        self._waiting = [job for job in self._waiting if not job.answer.cancelled()]
        self._running = self._waiting.pop(0) if self._waiting else None
        return self._running

    def _keep_working(self, job: _Job | None) -> None:
        """The thread takes its own jobs, as a busy event loop would leave it idle between them."""
        while job:
            answer = job.answer
            try:
                finish = partial(answer.set_result, job.work())
            except BaseException as error:
                finish = partial(answer.set_exception, error)
            with self._lock:
                job = self._take_next()
            answer.get_loop().call_soon_threadsafe(_unless_cancelled, answer, finish)

    def stop(self) -> None:
        with self._lock:
            for job in filter(None, [self._running, *self._waiting]):
                job.answer.cancel()
        self._thread.shutdown(wait=False)


def _unless_cancelled(answer: asyncio.Future[Any], finish: Callable[[], None]) -> None:
    if not answer.cancelled():
        finish()
