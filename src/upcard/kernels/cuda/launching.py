"""The kernels compiled for CUDA, and their launches. No other module needs numba-cuda."""

import dis
import math
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numba.cuda
import numpy as np

from upcard.kernels.cuda import threads
from upcard.kernels.cuda.any_table import NO_LIMIT, play_any_table
from upcard.kernels.cuda.one_box import SEAT, SPLIT_HANDS, play_one_box
from upcard.kernels.cuda.shoe import SHOE
from upcard.kernels.cuda.tables import Tables
from upcard.kernels.cuda.tally import NEAR_CELLS, WholeSums, hand_in
from upcard.kernels.layout import FELT, ROUND, Results

cuda: Any = numba.cuda
_IS_SIMULATED: bool = vars(numba.config)["ENABLE_CUDASIM"]

# The shape of a launch changes its speed, and never its result.
THREADS = 256  # in a block. So few fit on any GPU, however many registers each takes
FEWEST_BLOCKS = 1024  # that keep the largest GPU busy
_CARDS_FOR_A_THREAD = 2000  # beside which it costs little to begin and end a block

_WARP = 2**32 - 1
# As `np.record`, whose fields the simulator can read as attributes.
_SHOE, _ROUND, _FELT, _SEAT, _SPLIT = (
    np.dtype((np.record, it)) for it in (SHOE, ROUND, FELT, SEAT, SPLIT_HANDS)
)


def what_is_missing() -> str | None:
    """Numba's words for a driver's faults are passed on, but for the two usual ones."""
    if cuda.is_available():
        return None
    fault = " ".join(str(cuda.cuda_error() or "").split())
    if not fault:
        return "NVIDIA's compiler, which comes with: pip install 'upcard[cuda]'"
    if "cannot be found" in fault:
        return "NVIDIA's driver, and none is installed"
    if "CUDA_ERROR_NO_DEVICE" in fault:
        return "an NVIDIA GPU, and the driver finds none"
    return f"a working NVIDIA driver. This one says: {fault.rstrip('.')}"


def _add_atomically(cells: Any, place: Any, amount: int) -> Any:
    return cuda.atomic.add(cells, place, amount)


def _vote(is_busy: bool) -> Any:
    return cuda.any_sync(_WARP, is_busy)


@cache
def _for_cuda(function: Callable[..., Any]) -> Any:
    """A copy of a kernel, with copies of all that it calls. The simulator runs them as Python."""
    if function is threads.add_to:
        function = _add_atomically
    elif function is threads.anyone and not _IS_SIMULATED:  # which has no warps
        function = _vote
    else:
        source = getattr(function, "py_func", function)
        used = {it.argval for it in dis.get_instructions(source) if it.opname == "LOAD_GLOBAL"}
        names = {
            name: _for_cuda(it) if isinstance(getattr(it, "py_func", it), FunctionType) else it
            for name, it in source.__globals__.items()
            if name in used or name == "__name__"
        }
        function = FunctionType(source.__code__, names)
    return function if _IS_SIMULATED else cuda.jit(device=True, forceinline=True)(function)


@cache
def cuda_kernel(words: int, one_box: bool, counts: bool) -> Any:
    """A launch must have as many blocks for each batch, since each block plays for one."""
    at_any_table, at_one_box = _for_cuda(play_any_table), _for_cuda(play_one_box)
    add_cell = _for_cuda(hand_in)

    def play(
        games: Any, boxes: Any, key: Any, first: int, stop: int, sums: Any, results: Any, done: Any
    ) -> None:
        near = cuda.shared.array(NEAR_CELLS, np.int32)
        cell = cuda.threadIdx.x
        while cell < NEAR_CELLS:
            near[cell], cell = 0, cell + cuda.blockDim.x
        cuda.syncthreads()
        block, blocks = np.int64(cuda.blockIdx.x), np.int64(cuda.gridDim.x)
        turn = key, first + block + blocks * cuda.threadIdx.x, stop, blocks * cuda.blockDim.x
        tally = near, sums[np.uint32(first + block) % np.uint32(len(sums))], results
        game, shoe = games[0], cuda.local.array(1, _SHOE)[0]
        piles = cuda.local.array((2, words), np.uint32)
        if one_box:
            seat, split = cuda.local.array(1, _SEAT)[0], cuda.local.array(1, _SPLIT)[0]
            played = at_one_box(game, boxes[0], counts, shoe, piles, seat, split, turn, tally)
        else:
            round, felt = cuda.local.array(1, _ROUND)[0], cuda.local.array(1, _FELT)[0]
            played = at_any_table(game, shoe, piles, round, felt, turn, NO_LIMIT, tally)
        if played:
            cuda.atomic.add(done, 0, played)
        cuda.syncthreads()
        cell = cuda.threadIdx.x
        while cell < NEAR_CELLS:
            add_cell(game, tally, cell)
            cell += cuda.blockDim.x

    return cuda.jit(play)


def kernel_for(tables: Tables) -> Any:
    one_box = tables.one_box is not None
    return cuda_kernel(tables.words, one_box, not one_box or bool(tables.game[0].counts))


class Gpu:
    """A game's tables on the GPU.

    Each caller has a stream of its own, so that one's long launch fills the gaps between another's
    short ones. Streams and their arrays are used again, since to free one waits for them all.
    """

    def __init__(self, tables: Tables) -> None:
        self._kernel, self._games = kernel_for(tables), cuda.to_device(tables.game)
        self._boxes = self._games if tables.one_box is None else cuda.to_device(tables.one_box)
        self._shoes_for_a_thread = _CARDS_FOR_A_THREAD // max(int(tables.game[0].stop_card), 10)
        self._idle: list[tuple[Any, list[Any]]] = []

    def play(
        self, key: int, more: Callable[[int, int], int], sums: WholeSums, results: Results
    ) -> tuple[int, int]:
        """Add shoes from number 0, while `more(shoes, rounds)` so far asks for any. Give those."""
        shoes, rounds = 0, np.zeros(1, np.int64)
        try:
            stream, there = self._idle.pop()
        except IndexError:
            stream, there = cuda.stream(), [*map(cuda.device_array_like, (sums, results, rounds))]
        for copy, array in zip(there, (sums, results, rounds), strict=True):
            copy.copy_to_device(array, stream)
        while wanted := more(shoes, int(rounds[0])):
            turn = np.uint64(key), np.int64(shoes), np.int64(shoes + wanted)
            launch = self._kernel[self._blocks(wanted, len(sums)), THREADS, stream]
            launch(self._games, self._boxes, *turn, *there)
            stream.synchronize()  # rather than wait in a copy, which may hold up other threads
            with stream.auto_synchronize():
                there[2].copy_to_host(rounds, stream)
            shoes += wanted
        with stream.auto_synchronize():
            there[0].copy_to_host(sums, stream)
            there[1].copy_to_host(results, stream)
        self._idle.append((stream, there))
        return shoes, int(rounds[0])

    def _blocks(self, shoes: int, batches: int) -> int:
        blocks = max(shoes / (THREADS * self._shoes_for_a_thread), FEWEST_BLOCKS)
        return math.ceil(blocks / batches) * batches
