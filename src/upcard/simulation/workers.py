"""Who plays the chunks: threads on this machine, or the workers of a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Protocol

from upcard.game.errors import BadInput, quoted
from upcard.simulation.chunks import Chunk, play_chunk
from upcard.simulation.kernel.layout import Sums

_CONNECT_SECONDS = 2
_WORKER_SECONDS = 5


class ClusterFailed(BadInput):
    """The cluster cannot play on. A lost worker is no such case: its chunks are played again."""


class Workers(Protocol):
    backlog: int
    """How many chunks should be under way, so that nobody is idle."""

    def warm_up(self, chunk: Chunk) -> None:
        """Have each process play this chunk."""

    def start(self, chunk: Chunk) -> Any: ...

    def finish(self, started: Any, seconds: float) -> Sums:
        """A started chunk's sums, or TimeoutError if they take longer than this."""


class _Threads:
    def __init__(self, pool: ThreadPoolExecutor, threads: int) -> None:
        self._pool = pool
        self.backlog = 3 * threads

    def warm_up(self, chunk: Chunk) -> None:
        play_chunk(chunk)

    def start(self, chunk: Chunk) -> Any:
        return self._pool.submit(play_chunk, chunk)

    def finish(self, started: Any, seconds: float) -> Sums:
        sums: Sums = started.result(seconds)
        return sums


@contextmanager
def local_threads(threads: int) -> Iterator[Workers]:
    pool = ThreadPoolExecutor(threads, thread_name_prefix="simulate")
    try:
        yield _Threads(pool, threads)
    finally:
        pool.shutdown(cancel_futures=True)


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._threads = client.nthreads()
        self.backlog = 8 * sum(self._threads.values())

    def warm_up(self, chunk: Chunk) -> None:
        for started in [
            self.start(chunk, workers=[worker], allow_other_workers=True)
            for worker in self._threads
        ]:
            self.finish(started, None)

    def start(self, chunk: Chunk, **placing: object) -> Any:
        with self._failing_by_name():
            return self._client.submit(play_chunk, chunk, pure=False, **placing)

    def finish(self, started: Any, seconds: float | None) -> Sums:
        with self._failing_by_name():
            sums: Sums = started.result(seconds)
        return sums

    @contextmanager
    def _failing_by_name(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise
        except Exception as error:  # Dask passes on whatever its scheduler or a worker raised
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise ClusterFailed(
                f"The cluster of the scheduler {quoted(self._address)} failed: {reason}"
            ) from error


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise BadInput("A scheduler needs Dask: pip install 'upcard[dask]'.") from None
    dask: Any = distributed
    if not address.strip():
        raise BadInput("scheduler takes an address, such as tcp://10.0.0.5:8786.")
    try:
        client = dask.Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError):
        raise BadInput(
            f"Cannot reach a Dask scheduler at {quoted(address)}. "
            "Give the address that `dask scheduler` prints."
        ) from None
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise BadInput(f"The scheduler at {quoted(address)} has no workers.") from None
        yield _Cluster(client, address)
    finally:
        client.close()
