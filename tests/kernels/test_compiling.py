import os
import subprocess
import sys

import pytest

from upcard.kernels import compiling

CALLER = """
from upcard.kernels.compiling import kernel
from .callee import stake

@kernel
def doubled():
    return 2 * stake()
"""
CALLEE = """
from upcard.kernels.compiling import kernel

@kernel(inline=True)
def stake():
    return {}
"""
RUN = """
from upcard.kernels.compiling import before_compiling
before_compiling(lambda: print("compiling"))
from chips.caller import doubled
print(doubled())
"""


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "chips"
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "caller.py").write_text(CALLER)
    (folder / "callee.py").write_text(CALLEE.format(5))
    return folder


def run(package, script=RUN, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    return subprocess.run(
        [sys.executable, "-B", "-c", script],
        cwd=package.parent,
        env=inherited | environment,
        capture_output=True,
        text=True,
        check=True,
    ).stdout.split()


@pytest.mark.slow
def test_a_kernel_is_compiled_once_until_a_callee_changes_or_its_cache_is_damaged(package):
    assert run(package) == ["compiling", "10"]
    assert run(package) == ["10"]
    (package / "callee.py").write_text(CALLEE.format(7))
    assert run(package) == ["compiling", "14"]
    (cached,) = package.glob("__pycache__/*.nb?")  # that of the old source has gone
    damaged = bytearray(cached.read_bytes())
    damaged[damaged.index(b"doubled") + 1] ^= 1  # it still unpickles
    cached.write_bytes(damaged)
    assert run(package) == ["compiling", "14"]
    assert run(package) == ["14"]


def test_the_stamp_follows_the_compiler_of_inner_functions(monkeypatch):
    stamp, source = compiling._stamp.__wrapped__, compiling._source
    before = stamp(compiling.__name__)
    monkeypatch.setattr(
        compiling, "_source", lambda name: source(name) + b"\n" * name.endswith(".parts")
    )
    assert stamp(compiling.__name__) != before


@pytest.mark.slow
@pytest.mark.parametrize("loaded", ["caller", "callee"])
def test_a_source_that_changes_under_a_process_does_not_stamp_old_code_as_new(package, loaded):
    (package / "callee.py").write_text("from .chip import FIVE" + CALLEE.format("FIVE"))
    (package / "chip.py").write_text("FIVE = 5")
    first = {"caller": "chips.caller", "callee": "upcard.kernels.compiling, numba, chips.chip"}
    pull = f"import {first[loaded]}; open('chips/chip.py', 'w').write('FIVE = 7')"
    assert run(package, pull + RUN) == ["compiling", "10"]
    assert run(package) == ["compiling", "14"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
def test_a_kernel_that_could_not_be_saved_is_compiled_again(package):
    assert run(package) == ["compiling", "10"]
    (package / "callee.py").write_text(CALLEE.format(7))
    little_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    assert run(package, little_room + RUN) == ["compiling", "14"]
    assert run(package) == ["compiling", "14"]


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME places the user's cache")
def test_a_read_only_install_uses_the_users_cache_or_none(package, tmp_path):
    # A file in a folder's place stops even the superuser from writing there.
    blocked = package / "__pycache__"
    blocked.touch()
    assert run(package, XDG_CACHE_HOME=str(blocked)) == ["compiling", "10"]
    assert run(package, XDG_CACHE_HOME=str(tmp_path / "cache")) == ["compiling", "10"]
    assert list((tmp_path / "cache").rglob("*.nbc"))
