"""kill -9 under load, again and again: python -m benchmarks.server.kills

Players keep the server busy until it is killed at a random moment. After each restart they send
again both the command that had no answer and the last one that had.

A server checks its whole database as it starts, so the kills come in sets, each on a new one.
"""

import argparse
import asyncio
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from copy import deepcopy
from pathlib import Path

from uvicorn.loops.auto import auto_loop_factory

from benchmarks.server.forked import Forked
from benchmarks.server.harness import finish, latest_sequence, next_command, seat
from tests.storage.books import ledger_faults
from upcard.storage import shoes
from upcard.storage.store import Store
from upcard.table.verify import verify

KILLS_A_SET = 50


def _place(view):
    return view["step"], view["players"], view["bets"], view["shoe"]


class Party:
    """The players at one table, and what they have been promised."""

    def __init__(self, players, chance):
        self.players, self.chance = players, chance
        self.sequence = latest_sequence(players)
        self.last = None  # the latest command that was acknowledged, and whose it was
        self.felt = None  # the round as it was shown with that acknowledgement

    async def _send(self, player, command, faults):
        command = {"id": f"{self.chance.getrandbits(64):x}"} | command
        answer = await player.send(command)
        if answer["type"] == "done":
            self.sequence, self.last = answer["sequence"], (player, command)
            self.felt = deepcopy(player.view["round"])
        else:
            faults.append(f"A legal command was refused: {answer}")

    async def play(self, faults):
        with suppress(ConnectionError):
            while not faults:
                await self._send(
                    *await next_command(self.players, self.sequence, self.chance), faults
                )

    async def come_back(self, port, faults, tally):
        await asyncio.gather(*(player.connect(port) for player in self.players))
        if latest_sequence(self.players) < self.sequence:
            faults.append("A table went back to before an acknowledged command.")
        waiting = [(player, player.unanswered) for player in self.players if player.unanswered]
        if self.last:
            player, command = self.last
            before = deepcopy(player.view)
            answer = await player.send(command)
            if answer["type"] != "done" or _place(player.view) != _place(before):
                faults.append(f"A command was not known when it was sent again: {answer}")
            if not waiting and player.view["round"] != self.felt:
                faults.append("The cards or stakes changed across a restart.")
        for player, command in waiting:
            before = deepcopy(player.view)
            await self._send(player, command, faults)
            tally.update(cut_off=1, saved=_place(player.view) == _place(before))
        self.sequence = latest_sequence(self.players)


async def kill_often(home, kills, tables, chance, tally):
    parties, faults = [], []
    for _ in range(kills):
        with Forked(home) as served:
            await asyncio.gather(*(p.come_back(served.port, faults, tally) for p in parties))
            parties = parties or [Party(p, chance) for p in await seat(served, tables, 3)]
            playing = asyncio.gather(*(party.play(faults) for party in parties))
            await asyncio.sleep(chance.uniform(0, 0.06))
            served.process.kill()
            await playing
    errors = (home / "errors.txt").read_text().splitlines()
    return [player for party in parties for player in party.players], faults + errors


def audit(store, players):
    stored = {id for (id,) in store.database.rows("SELECT id FROM commands")}
    acknowledged = {id for player in players for id in player.done}
    faults = [f"Command {id} was acknowledged and lost." for id in acknowledged - stored]
    sent = acknowledged | {player.unanswered["id"] for player in players if player.unanswered}
    faults += [f"Command {id} was applied but never sent." for id in stored - sent]
    return faults + ledger_faults(store)


def one_set(kills, tables, seed):
    chance, tally = random.Random(seed), Counter()
    with tempfile.TemporaryDirectory() as folder:
        with asyncio.Runner(loop_factory=auto_loop_factory()) as runner:
            players, faults = runner.run(kill_often(Path(folder), kills, tables, chance, tally))
        with Store(Path(folder)) as store:
            faults += audit(store, players)
            verdicts = [verify(shoe.record) for shoe in shoes.latest_shoes(store, None, 10**9)]
    tally.update(done=sum(len(player.done) for player in players), shoes=len(verdicts))
    return tally, faults + [verdict for verdict in verdicts if not verdict.ok]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--tables", type=int, default=4)
    parser.add_argument("--at-once", type=int, default=2, help="sets")
    options, tally, faults = parser.parse_args(), Counter(), []
    start = time.perf_counter()
    with ProcessPoolExecutor(options.at_once) as pool:
        sets = [
            pool.submit(one_set, min(KILLS_A_SET, options.kills - done), options.tables, done)
            for done in range(0, options.kills, KILLS_A_SET)
        ]
        for counted, found in (each.result() for each in sets):
            tally.update(counted)
            faults += found
    print(f"{options.kills:,} kills in {time.perf_counter() - start:.0f} s")
    print(f"{tally['done']:,} commands acknowledged")
    print(f"{tally['cut_off']:,} sent again after a kill, {tally['saved']:,} of them already saved")
    print(f"{tally['shoes']:,} shoes checked; {len(faults)} faults")
    finish(faults)


if __name__ == "__main__":
    main()
