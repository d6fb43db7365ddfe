"""Small runs of the server's benchmarks. Each fails on a wrong result, and never on a slow one."""

import subprocess
import sys

import pytest

from tests.waiting import running

RUNS = {
    "load": (
        "--tables 4 --stalled 4 --rate 100 --seconds 1 --lead-in 0 --hints 0 --cold --public",
        "100 commands",
    ),
    "kills": ("--kills 3 --tables 3", "0 faults"),
    "malformed": ("--messages 500 --tables 20", "database unchanged: True"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RUNS)
def test_a_small_run_finds_no_fault(name, pytestconfig):
    options, expected = RUNS[name]
    command = [sys.executable, "-m", f"benchmarks.server.{name}", *options.split()]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with running(command, cwd=pytestconfig.rootpath, **pipes) as process:
        printed, _ = process.communicate()
    assert (process.returncode, expected in printed) == (0, True), printed
