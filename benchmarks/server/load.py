"""Latency and memory under load: python -m benchmarks.server.load

Five players sit at each table, and further clients connect and then stop reading. Commands fall
due at random, whether or not the server keeps up. Each is timed from when it was due until it is
acknowledged and all five players have its view, so a stall counts against all that it delays.
"""

import argparse
import asyncio
import gc
import random
import tempfile
import time
from pathlib import Path

from benchmarks.server.harness import (
    Player,
    Served,
    finish,
    latest_sequence,
    next_command,
    percentile,
    seat,
)
from tests.storage.books import ledger_faults
from upcard.storage.store import Store


async def play(players, due_times, chance, times, faults):
    sequence = latest_sequence(players)
    for due in due_times:
        await asyncio.sleep(due - time.perf_counter())
        player, command = await next_command(players, sequence, chance)
        answer = await player.send(command)
        if answer["type"] != "done":
            faults.append(answer)
            continue
        sequence = answer["sequence"]
        for each in players:
            await each.sees(sequence)
        times.append(time.perf_counter() - due)


async def measure(served, options):
    parties = await seat(served, options.tables, 5)
    stalled = [Player(parties[n % len(parties)][0].link, "") for n in range(options.stalled)]
    for client in stalled:
        await client.connect(served.port, reads=False)
    gc.freeze()
    chance, times, faults, memory = random.Random(1), [], [], []
    start, cpu = time.perf_counter(), served.cpu_seconds
    schedules = [[] for _ in parties]
    for _ in range(int(options.rate * options.seconds)):
        chance.choice(schedules).append(start + chance.uniform(0, options.seconds))
    playing = asyncio.gather(
        *(
            play(p, sorted(due), chance, times, faults)
            for p, due in zip(parties, schedules, strict=True)
        )
    )
    while not playing.done():
        memory.append(served.usage.memory_info().rss)
        await asyncio.wait([playing], timeout=0.25)
    await playing
    seconds, cpu = time.perf_counter() - start, served.cpu_seconds - cpu
    print(
        f"{len(parties)} tables, {5 * len(parties)} sockets, and {len(stalled)} that stop reading"
    )
    print(f"{len(times):,} commands in {seconds:.1f} s: {len(times) / seconds:.0f} a second")
    shares = {"p50": 0.5, "p99": 0.99, "worst": 1}
    print(", ".join(f"{name} {1000 * percentile(times, s):.1f} ms" for name, s in shares.items()))
    print(
        f"server: {max(memory) / 1e6:.0f} MB at most, {1000 * cpu / len(times):.2f} ms of CPU each"
    )
    for client in [*stalled, *(player for players in parties for player in players)]:
        client.hang_up()
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--stalled", type=int, default=50)
    parser.add_argument("--rate", type=float, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--cold", action="store_true", help="do not wait for the solver to load")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        with Served(Path(home)) as served:
            if not options.cold:
                served.wait_for_solver()
            faults = asyncio.run(measure(served, options)) + served.errors
        with Store(Path(home)) as store:
            faults += ledger_faults(store)
    finish(faults)


if __name__ == "__main__":
    main()
