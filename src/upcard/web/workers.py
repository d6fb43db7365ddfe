"""The threads that keep slow work off the event loop: the disk's, and the solver's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from upcard.storage.store import Store
from upcard.web.problems import Problem

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class StoreThread:
    """Call it with a function that takes the store. Calls run one at a time, in order."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "store")

    async def __call__(
        self,
        work: Callable[Concatenate[Store, Arguments], Answer],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        job = self._thread.submit(work, self._store, *arguments, **named)
        return await asyncio.wrap_future(job)

    def stop(self) -> None:
        self._thread.shutdown()


class SolverThread:
    """A short queue of jobs. When it is full, a further one is refused at once."""

    def __init__(self, most_jobs: int) -> None:
        self._room = most_jobs
        self._thread = ThreadPoolExecutor(1, "solver")

    async def run(
        self,
        work: Callable[Arguments, Answer],
        /,
        *arguments: Arguments.args,
        **named: Arguments.kwargs,
    ) -> Answer:
        if not self._room:
            raise Problem(503, "solver-busy")
        self._room -= 1
        try:
            job = self._thread.submit(partial(work, *arguments, **named))
            return await asyncio.wrap_future(job)
        finally:
            self._room += 1

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
