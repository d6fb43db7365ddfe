"""The one decorator for Numba kernels, with a disk cache that is safe to trust."""

import ast
import functools
import hashlib
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar, cast, overload

from upcard.files.output import write_file
from upcard.game.errors import BadInput

Function = TypeVar("Function", bound=Callable[..., Any])

_BEGAN = time.time()
_listeners: list[Callable[[], None]] = []


def before_compiling(listener: Callable[[], None]) -> None:
    """Call `listener` once, and no earlier one, when a kernel is not found in the cache."""
    _listeners[:] = [listener]


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(
    *,
    signature: str | None = None,
    inline: bool = False,
    fastmath: bool = False,
    allocates: bool = False,
) -> Callable[[Function], Function]: ...
def kernel(
    function: Callable[..., Any] | None = None,
    /,
    *,
    signature: str | None = None,
    inline: bool = False,
    fastmath: bool = False,
    allocates: bool = False,
) -> Any:
    """Compile a function on first use, to run without the GIL and without checks for zero.

    A `signature` compiles it at once, and for those types only. `inline` pastes it into the
    kernels that call it. `fastmath` lets sums be reordered and fused, so that they vectorise.
    Only one that `allocates` can make an array, for it then counts references at every call.
    """
    # Imported here so that the command line can listen without paying for Numba.
    import numba

    def decorate(function: Function) -> Function:
        compiled = cast(Any, numba).njit(
            nogil=True,
            error_model="numpy",
            inline="always" if inline else "never",
            forceinline=True,  # LLVM would leave most of them as calls
            fastmath={"reassoc", "contract", "nsz"} if fastmath else False,
            no_cfunc_wrapper=True,
            _nrt=allocates,
        )(function)
        if compiled is not function:  # NUMBA_DISABLE_JIT gives the function back
            compiled._cache = _DiskCache(function)
            if signature is not None:
                compiled.compile(signature)
                compiled.disable_compile()
        return cast(Function, compiled)

    return decorate if function is None else decorate(function)


def inner(function: Function) -> Function:
    """For a function that only kernels call, which is compiled and cached as a part of them.

    A kernel's door for Python holds a second copy of it, which costs time and memory to compile.
    So does pasting a large one `inline`.
    """
    from numba.extending import register_jitable

    from upcard.kernels.parts import PartCompiler

    options = {"error_model": "numpy", "forceinline": True, "no_cfunc_wrapper": True}
    return cast(
        Function, cast(Any, register_jitable)(**options, pipeline_class=PartCompiler)(function)
    )


class _DiskCache:
    """Numba's cache, stamped with every source that a kernel can reach, and never fatal.

    Numba looks for a writable folder in NUMBA_CACHE_DIR, the package and the user's cache
    folder. Its own stamp covers one file only, and it raises when it finds no folder.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._stamp = None
        with suppress(OSError):  # taken now, as the sources may change while this process runs
            self._stamp = _stamp(function.__module__)

    @functools.cached_property
    def _store(self) -> Any:
        """Numba's cache, or None if there is nowhere to keep it."""
        from numba.core import caching

        if self._stamp is None:
            return None
        try:
            store = cast(Any, caching).FunctionCache(self._function)
        except (RuntimeError, OSError):
            return None
        store._cache_file = _KernelFiles(Path(store.cache_path), self._function, self._stamp)
        return store

    @property
    def cache_path(self) -> str | None:
        return cast(str | None, self._store and self._store.cache_path)

    def load_overload(self, signature: object, context: object) -> object:
        from numba.core.runtime.nrt import rtsys

        # Numba's own load first imports its whole compiler, which is a third of a command's time.
        # Finished code that works on numbers and arrays needs only the allocator.
        cast(Any, rtsys).initialize(context)
        found = self._store and self._store._load_overload(signature, context)
        while found is None and _listeners:
            _listeners.pop()()
        return found

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError, BadInput):
            if self._store:
                self._store.save_overload(signature, compiled)

    def flush(self) -> None:
        with suppress(OSError):
            if self._store:
                self._store.flush()


class _KernelFiles:
    """In place of Numba's index and its files: one file for each signature, with a checksum.

    Numba writes its index before the code, so a failed write would pass old code off as new.
    Here a file's name says all that the code was made from, and there is no index.
    """

    def __init__(self, folder: Path, function: Callable[..., Any], stamp: str) -> None:
        self._folder, self._stamp, self._line = folder, stamp, function.__code__.co_firstlineno
        self._name = f"{Path(function.__code__.co_filename).stem}.{function.__name__}"

    def _path(self, key: object) -> Path:
        """The key holds the signature, the processor and the function's bytecode."""
        tools = sys.implementation.cache_tag, sys.modules["numba"].__version__
        variant = _digest(repr((key, self._line, tools)).encode())
        return self._folder / f"{self._name}-{self._stamp}-{variant}.nbc"

    def load(self, key: object) -> object:
        with suppress(OSError):
            checksum, _, code = self._path(key).read_bytes().partition(b"\n")
            if checksum == _digest(code).encode():
                return pickle.loads(code)
        return None

    def save(self, key: object, compiled: object) -> None:
        from numba.core import serialize

        code = cast(Any, serialize).dumps(compiled)
        write_file(self._path(key), [_digest(code).encode(), b"\n", code])
        self.flush(keep=self._stamp)

    def flush(self, keep: str | None = None) -> None:
        for path in self._folder.glob(f"{self._name}-*.nb[ci]"):
            if path.name.split("-")[-2] != keep:
                path.unlink(missing_ok=True)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@functools.cache
def _stamp(module: str) -> str:
    """A digest of a module and of all that it imports from its own package, however deeply."""
    from upcard.kernels import parts  # it makes code too, but no top level names it

    reached, waiting = {module, parts.__name__}, [module]
    while waiting:
        fresh = _imports(waiting.pop()) - reached
        reached |= fresh
        waiting += fresh
    return _digest(b"\0".join(_source(name) for name in sorted(reached)))


@functools.cache
def _imports(module: str) -> frozenset[str]:
    """The loaded modules of the same package that a module's top level names."""
    names: set[str] = set()
    for statement in ast.parse(_source(module)).body:
        if isinstance(statement, ast.Import):
            names |= {alias.name for alias in statement.names}
        elif isinstance(statement, ast.ImportFrom):
            origin = "." * statement.level + (statement.module or "")
            origin = resolve_name(origin, sys.modules[module].__package__)
            names |= {origin} | {f"{origin}.{alias.name}" for alias in statement.names}
    package = module.partition(".")[0] + "."
    return frozenset(name for name in names if name.startswith(package) and name in sys.modules)


@functools.cache
def _source(module: str) -> bytes:
    file = Path(sys.modules[module].__file__ or "")
    if _BEGAN < file.stat().st_mtime <= time.time():
        raise OSError(f"{file} may have changed since it was imported")
    return file.read_bytes()
