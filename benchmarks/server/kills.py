"""kill -9 under load, again and again: python -m benchmarks.server.kills

Players keep the server busy until it is killed at a random moment. After each restart they send
again both the command that had no answer and the last one that had.
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed

from benchmarks.server.harness import Served, finish, latest_sequence, next_command, seat
from tests.storage.books import ledger_faults
from upcard.storage import shoes
from upcard.storage.store import Store
from upcard.table.verify import verify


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
            self.felt = player.view["round"]
        else:
            faults.append(f"A legal command was refused: {answer}")

    async def play(self, faults):
        with suppress(ConnectionError, ConnectionClosed):
            while not faults:
                await self._send(
                    *await next_command(self.players, self.sequence, self.chance), faults
                )

    async def come_back(self, port, faults):
        for player in self.players:
            await player.connect(port)
        if latest_sequence(self.players) < self.sequence:
            faults.append("A table went back to before an acknowledged command.")
        waiting = [(player, player.unanswered) for player in self.players if player.unanswered]
        if self.last:
            player, command = self.last
            before = player.view
            answer = await player.send(command)
            if answer["type"] != "done" or _place(player.view) != _place(before):
                faults.append(f"A command was not known when it was sent again: {answer}")
            if not waiting and player.view["round"] != self.felt:
                faults.append("The cards or stakes changed across a restart.")
        for player, command in waiting:
            await self._send(player, command, faults)
        self.sequence = latest_sequence(self.players)


async def kill_often(home, options, tally):
    chance, parties, faults = random.Random(1), [], []
    for _ in range(options.kills):
        with Served(home) as served:
            parties = parties or [Party(p, chance) for p in await seat(served, options.tables, 3)]
            await asyncio.gather(*(party.come_back(served.port, faults) for party in parties))
            playing = asyncio.gather(*(party.play(faults) for party in parties))
            await asyncio.sleep(chance.uniform(0.05, 0.3))
            served.process.kill()
            await playing
        cut_off = [p.unanswered["id"] for party in parties for p in party.players if p.unanswered]
        with Store(home) as store:
            saved = {id for (id,) in store.database.rows("SELECT id FROM commands")}
        tally.update(cut_off=len(cut_off), saved=len(saved.intersection(cut_off)))
    return [player for party in parties for player in party.players], faults + served.errors


def audit(store, players):
    stored = {id for (id,) in store.database.rows("SELECT id FROM commands")}
    acknowledged = {id for player in players for id in player.done}
    faults = [f"Command {id} was acknowledged and lost." for id in acknowledged - stored]
    sent = acknowledged | {player.unanswered["id"] for player in players if player.unanswered}
    faults += [f"Command {id} was applied but never sent." for id in stored - sent]
    return faults + ledger_faults(store)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=10)
    options, tally = parser.parse_args(), Counter()
    with tempfile.TemporaryDirectory() as home:
        players, faults = asyncio.run(kill_often(Path(home), options, tally))
        with Store(Path(home)) as store:
            faults += audit(store, players)
            verdicts = [verify(shoe.record) for shoe in shoes.latest_shoes(store, None, 10**9)]
            faults += [verdict for verdict in verdicts if not verdict.ok]
    print(f"{options.kills} kills; {sum(len(p.done) for p in players):,} commands acknowledged")
    print(
        f"{tally['cut_off']:,} were cut off by a kill, {tally['saved']:,} of them after being saved"
    )
    print(f"{len(verdicts):,} shoes checked; {len(faults)} faults")
    finish(faults)


if __name__ == "__main__":
    main()
