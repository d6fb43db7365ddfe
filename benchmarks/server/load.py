"""CPU time, latency and memory under load: python -m benchmarks.server.load

Five people sit at each table, in three languages. Every fourth table has hidden cards, and another
fourth has two computer players as well. One move in ten follows a hint, a quiet socket pings as
the page does, and further clients connect and then stop reading.

People's commands fall due at random, whether or not the server keeps up. Each is timed from when it
was due until it is acknowledged and all five have its view, so a stall counts against all that it
delays. The CPU time is all that the server's process uses, hints included.
"""

import argparse
import asyncio
import gc
import itertools
import random
import tempfile
import time
from pathlib import Path

from uvicorn.loops.auto import auto_loop_factory

from benchmarks.server.client import Player
from benchmarks.server.harness import (
    Served,
    finish,
    latest_sequence,
    next_command,
    percentile,
    seat,
    waits_for_computer,
)
from tests.storage.books import ledger_faults
from upcard.storage.store import Store
from upcard.web.plumbing.network import allow_open_files

PING_SECONDS = 15


class Load:
    def __init__(self, parties, hints):
        self.parties, self._hints, self._chance = parties, hints, random.Random(1)
        self._turns = [asyncio.Lock() for _ in parties]
        self.times, self.hint_times, self.faults = [], [], []

    async def command(self, due):
        """Make one command, at any table that is not waiting for a computer."""
        while True:
            number = self._chance.randrange(len(self.parties))
            players = self.parties[number]
            async with self._turns[number]:
                if not waits_for_computer(players[0].view):
                    return await self._play(players, due)

    async def _play(self, players, due):
        player, command = await next_command(players, latest_sequence(players), self._chance)
        if command["type"] == "play" and self._chance.random() < self._hints:
            asked = time.perf_counter()
            player.say('{"type":"hint"}')
            if (answer := await player.answer())["type"] != "hint":
                self.faults.append(answer)
            self.hint_times.append(time.perf_counter() - asked)
        answer = await player.send(command)
        if answer["type"] != "done":
            return self.faults.append(answer)
        for each in players:
            await each.sees(answer["sequence"])
        return self.times.append(time.perf_counter() - due)

    async def run(self, rate, seconds):
        self.times, self.hint_times, start = [], [], time.perf_counter()
        moments = (self._chance.uniform(0, seconds) for _ in range(int(rate * seconds)))
        async with asyncio.TaskGroup() as commands:
            for moment in sorted(moments):
                if (wait := start + moment - time.perf_counter()) > 0:
                    await asyncio.sleep(wait)
                commands.create_task(self.command(start + moment))

    def totals(self):
        """The commands that the tables have applied, and the bytes that their people have had."""
        heard = sum(player.bytes_heard for players in self.parties for player in players)
        return sum(map(latest_sequence, self.parties)), heard


async def keep_pinging(players):
    """As the page does, when it has heard nothing for a while."""
    heard = {}
    for player in itertools.cycle(players):
        if heard.get(player) == player.sequence:
            player.say('{"type":"ping"}')
        heard[player] = player.sequence
        await asyncio.sleep(PING_SECONDS / len(players))


def spread(times):
    shares = {"p50": 0.5, "p99": 0.99, "worst": 1}
    return ", ".join(f"{name} {1000 * percentile(times, s):.1f} ms" for name, s in shares.items())


async def measure(served, options):
    patches = not (options.whole_views or options.checkout)
    parties = await seat(served, options.tables, 5, patches=patches)
    for host, *_ in parties[2::4] * 2:
        await host.send({"type": "add-computer"})
    people = [player for players in parties for player in players]
    hosts = itertools.islice(itertools.cycle(players[0] for players in parties), options.stalled)
    stalled = [
        Player(it.link, "", address=it.address, headers=it.headers, patches=patches) for it in hosts
    ]
    for client in stalled:
        await client.connect(served.port, reads=False)
    gc.freeze()
    gc.set_threshold(100_000)  # a pause here would be counted against the server
    load, pinging = Load(parties, options.hints), asyncio.create_task(keep_pinging(people))
    await load.run(options.rate, options.lead_in)

    start, cpu, own_cpu = time.perf_counter(), served.cpu_seconds, time.process_time()
    before, memory = load.totals(), []
    playing = asyncio.create_task(load.run(options.rate, options.seconds))
    while not playing.done():
        memory.append(served.usage.memory_info().rss)
        await asyncio.wait([playing], timeout=0.25)
    await playing
    seconds, cpu = time.perf_counter() - start, served.cpu_seconds - cpu
    own_cpu = time.process_time() - own_cpu
    applied, heard = (now - then for now, then in zip(load.totals(), before, strict=True))

    count = len(load.times)
    print(f"{len(parties)} tables, {len(people):,} sockets, and {len(stalled)} that stop reading")
    print(f"{count:,} commands in {seconds:.1f} s: {count / seconds:.0f} a second")
    print(f"and {applied - count:,} by computers, and {len(load.hint_times):,} hints")
    print(f"commands: {spread(load.times)}")
    if load.hint_times:
        print(f"hints: {spread(load.hint_times)}")
    print(f"server: {1000 * cpu / applied:.2f} ms of CPU a command, {max(memory) / 1e6:.0f} MB")
    print(f"{heard / applied / 1000:.1f} KB sent a command")
    print(f"of a core: server {cpu / seconds:.0%}, clients {own_cpu / seconds:.0%}")
    pinging.cancel()
    for client in stalled + people:
        client.hang_up()
    return load.faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=400)
    parser.add_argument("--stalled", type=int, default=50)
    parser.add_argument("--rate", type=float, default=600, help="people's commands a second")
    parser.add_argument("--hints", type=float, default=0.1, help="the share of moves with one")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--lead-in", type=float, default=10, help="seconds of play before those")
    parser.add_argument("--cold", action="store_true", help="do not wait for the solver to load")
    parser.add_argument("--whole-views", action="store_true", help="do not ask for patches")
    parser.add_argument("--public", action="store_true", help="come as if through a proxy")
    parser.add_argument("--checkout", type=Path, help="serve from this one, with whole views")
    options = parser.parse_args()
    allow_open_files(6 * options.tables + options.stalled + 100)
    with tempfile.TemporaryDirectory() as home:
        with Served(Path(home), options.checkout, public=options.public) as served:
            if not options.cold:
                served.wait_for_solver()
            with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
                faults = runner.run(measure(served, options)) + served.errors
        with Store(Path(home)) as store:
            faults += ledger_faults(store)
    finish(faults)


if __name__ == "__main__":
    main()
