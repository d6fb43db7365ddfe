"""How fast the simulator is, beside other simulators if their commands are given.

    python benchmarks/simulator.py [--flat-peer COMMAND] [--counting-peer COMMAND] [--long]

A peer plays `classic` on one core, with flat bets or with Hi-Lo, index plays and a ramp, and
prints a JSON object with `rounds` and `ev`. It may add `seconds`, its CPU time without start-up;
otherwise its whole CPU time counts. Ours includes the report. Each figure is the best of a few
turns, which the programs take alternately so that a busy machine slows them alike.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time

from upcard import Rules, simulate

TURNS = 3
RAMP = "0:1 1:2 2:4 3:8 4:12"
COUNTER = {"count": "hi-lo", "indices": "illustrious-18", "ramp": RAMP}
OTHER_TABLES = {
    "a shuffle every round": (4e7, {"rules": Rules(reshuffle="every-round")}),
    "five-dragon": (8e6, {"rules": "five-dragon"}),
    "a counter with a side bet": (8e6, COUNTER | {"sides": {"21+3": 1}}),
    "a counter, shuffled by hand": (8e6, COUNTER | {"rules": Rules(shuffler="hand")}),
    "a counter among 7 players": (2e6, COUNTER | {"players": 7}),
}


def our_speed(rounds: float, asked: dict) -> tuple[float, float]:
    """Rounds a CPU second on one thread, and the ev."""
    simulate(rounds=1, **asked)
    began = time.process_time()
    report = simulate(rounds=rounds, threads=1, seed=1, **asked)
    return rounds / (time.process_time() - began), report.ev


def run(command: list[str], **environment: str) -> tuple[dict, float, float]:
    """A command's JSON, its CPU seconds, and its peak memory in MB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | environment) as process:
        document = json.load(process.stdout)
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return document, usage.ru_utime + usage.ru_stime, megabytes


def peer_speed(command: str) -> tuple[float, float]:
    document, seconds, _ = run(shlex.split(command))
    return document["rounds"] / document.get("seconds", seconds), document["ev"]


def compare(name: str, asked: dict, peer: str | None) -> None:
    turns = [(our_speed(1e8, asked), peer and peer_speed(peer)) for _ in range(TURNS)]
    speed, ev = max(ours for ours, _ in turns)
    print(f"{name}: {speed / 1e6:.1f}M rounds a second, ev {ev:+.4f}")
    if peer:
        slower, ev = max(theirs for _, theirs in turns)
        print(f"  the peer: {slower / 1e6:.1f}M, ev {ev:+.4f}; ratio {speed / slower:.1f}")


def two_cores() -> None:
    def seconds(threads: int) -> float:
        return simulate(rounds=2e8, threads=threads, **COUNTER).seconds

    one, two = map(min, zip(*((seconds(1), seconds(2)) for _ in range(TURNS)), strict=True))
    print(f"two cores, by the clock: {200 / two:.1f}M rounds a second, {one / two:.2f} times one")


def memory(lengths: list[str]) -> None:
    command = [sys.executable, "-m", "upcard", "simulate", "--json"]
    command += [word for key, value in COUNTER.items() for word in (f"--{key}", value)]
    with tempfile.TemporaryDirectory() as cache:
        _, seconds, peak = run([*command, "--rounds", "1"], NUMBA_CACHE_DIR=cache)
        print(f"first run, compiling the solver too: {seconds:.1f} s of CPU, {peak:.0f} MB")
        for rounds in ["1", *lengths]:
            _, seconds, peak = run([*command, "--rounds", rounds], NUMBA_CACHE_DIR=cache)
            print(f"--rounds {rounds}: {seconds:.1f} s of CPU, {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--flat-peer", metavar="COMMAND")
    parser.add_argument("--counting-peer", metavar="COMMAND")
    parser.add_argument("--long", action="store_true", help="measure memory over 1e10 rounds too")
    arguments = parser.parse_args()
    # First, while this process is small: a child's peak memory starts from its parent's.
    memory(["1e8", "1e10"] if arguments.long else ["1e8"])
    compare("flat bets", {}, arguments.flat_peer)
    compare("Hi-Lo, the Illustrious 18 and a ramp", COUNTER, arguments.counting_peer)
    two_cores()
    for name, (rounds, asked) in OTHER_TABLES.items():
        print(f"{name}: {our_speed(rounds, asked)[0] / 1e6:.1f}M rounds a second")


if __name__ == "__main__":
    main()
