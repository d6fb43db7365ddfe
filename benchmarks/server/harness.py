"""A real `upcard serve` on loopback, and simple players for it."""

import asyncio
import os
import random
import re
import secrets
import subprocess
import sys
from ipaddress import ip_address
from pathlib import Path

import httpx
import psutil

from benchmarks.server.client import Player
from tests.web.public import URL, through_proxy
from upcard.language.catalogue import LANGUAGES

TABLES_AN_ADDRESS = 50  # the server limits what one address may open


class Site:
    """A server on a port of the loopback."""

    def __init__(self, port, *, public=False):
        self.port, self.public = port, public

    def proxied(self, household=0):
        """The headers that a public server's proxy would add. The address is only a header."""
        return through_proxy(str(ip_address("198.18.0.1") + household)) if self.public else {}

    def client(self, address="127.0.0.1"):
        transport = httpx.HTTPTransport(verify=False, local_address=address)
        url = f"http://127.0.0.1:{self.port}/api"
        return httpx.Client(base_url=url, transport=transport, trust_env=False, timeout=600)

    def open_table(self, address, household=0, **rules):
        headers = {"authorization": f"Bearer {secrets.token_hex(32)}"} | self.proxied(household)
        with self.client(address) as http:
            return http.post("/tables", json={"rules": rules}, headers=headers).json()["link"]


class Served(Site):
    """The server's process, on a free port. It may be that of another `checkout`."""

    def __init__(self, home: Path, checkout: Path | None = None, *, public=False):
        command = [sys.executable, "-m", "upcard", "serve", "--no-browser", "--port", "0"]
        command += ["--public-url", URL, "--open-to-all"] * public
        source = {"PYTHONPATH": str(checkout / "src")} if checkout else {}
        self.log = home / "errors.txt"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                env=os.environ | {"UPCARD_HOME": str(home)} | source,
                stdout=subprocess.PIPE,
                stderr=log,
            )
        ports = (re.search(rb"127\.0\.0\.1:(\d+)", line) for line in self.process.stdout)
        super().__init__(int(next(filter(None, ports))[1]), public=public)
        self.usage = psutil.Process(self.process.pid)
        self.http = self.client()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.http.close()

    @property
    def cpu_seconds(self):
        return sum(self.usage.cpu_times()[:2])

    @property
    def errors(self):
        return [
            line
            for line in self.log.read_text().splitlines()
            if not re.search("Compiling| INFO ", line)
        ]

    def wait_for_solver(self):
        self.http.post("/edge", json={}).raise_for_status()


def waits_for_computer(view):
    turn = view["round"] and view["round"]["turn"]
    return bool(turn) and any(p["computer"] for p in view["players"] if p["id"] == turn["player"])


async def next_command(players, sequence, chance: random.Random):
    """Whom a table waits for, and something legal for them to do."""
    for player in players:
        await player.sees(sequence)
    view = players[0].view
    by_name = {player.name: player for player in players}
    people = {p["id"]: by_name[p["name"]] for p in view["players"] if not p["computer"]}
    if view["round"] and view["round"]["turn"]:
        player = people[view["round"]["turn"]["player"]]
        await player.sees(view["sequence"])
        move = chance.choice(player.view["round"]["moves"])
        return player, {"type": "play", "step": view["step"], "move": move}
    seated = [p for p in view["players"] if p["id"] in people and p["seat"] is not None]
    player = people[next(p["id"] for p in seated if not p["ready"])]
    if view["banker"] in people and people[view["banker"]].view["may_take_stack"]:
        return people[view["banker"]], {"type": "take-stack"}
    if player.view["may_take_stack"]:
        return player, {"type": "take-stack"}
    stake = min(chance.randint(1, 10), player.view.get("largest_bet", 10))
    bet = {"wagers": [{"stake": stake}] * bool(stake), "randomness": secrets.token_hex(16)}
    return player, {"type": "bet", "step": view["step"], **bet}


async def seat(site, tables, players_each, **options):
    """Players of each language at each table. At every fourth, cards are hidden and one banks."""

    async def party(number):
        address = f"127.0.0.{1 + number // TABLES_AN_ADDRESS}"
        preset = "five-dragon" if number % 4 == 1 else "classic"
        link = site.open_table(address, number, preset=preset)
        reach = {"address": address, "headers": site.proxied(number)}
        players = [
            Player(link, f"Guest {number}-{n}", LANGUAGES[n % 3], **reach, **options)
            for n in range(players_each)
        ]
        for player in players:
            await player.connect(site.port)
            await player.send({"type": "join", "name": player.name})
        return players

    parties = []
    for first in range(0, tables, 20):
        parties += await asyncio.gather(*map(party, range(first, min(first + 20, tables))))
    return parties


def latest_sequence(players):
    return max(player.sequence for player in players)


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(share * len(times)))]


def finish(faults):
    """A benchmark fails on a wrong result, never on a slow one."""
    for fault in faults[:20]:
        print("FAULT:", fault)
    sys.exit(bool(faults))
