"""Small runs of the server's benchmarks. Each fails on a wrong result, and never on a slow one."""

import subprocess
import sys

import pytest

RUNS = {
    "load": ("--tables 4 --stalled 4 --rate 100 --seconds 1 --cold", "100 commands"),
    "kills": ("--kills 3 --tables 3", "0 faults"),
    "malformed": ("--messages 500 --tables 20", "database unchanged: True"),
}


@pytest.mark.parametrize("name", RUNS)
def test_a_small_run_finds_no_fault(name, pytestconfig):
    options, expected = RUNS[name]
    command = [sys.executable, "-m", f"benchmarks.server.{name}", *options.split()]
    ran = subprocess.run(
        command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120
    )
    assert (ran.returncode, expected in ran.stdout) == (0, True), ran.stdout + ran.stderr
