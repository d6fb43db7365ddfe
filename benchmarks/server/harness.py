"""A real `upcard serve` on loopback, and simple players for it."""

import asyncio
import json
import os
import random
import re
import secrets
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect


class Served:
    """The server's process, on a free port."""

    def __init__(self, home: Path):
        command = [sys.executable, "-m", "upcard", "serve", "--no-browser", "--port", "0"]
        self.log = home / "errors.txt"
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                env=os.environ | {"UPCARD_HOME": str(home)},
                stdout=subprocess.PIPE,
                stderr=log,
            )
        self.port = int(re.search(rb":(\d+)/", self.process.stdout.readline())[1])
        self.usage = psutil.Process(self.process.pid)
        self.http = httpx.Client(
            base_url=f"http://127.0.0.1:{self.port}/api", verify=False, trust_env=False, timeout=600
        )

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
        return [line for line in self.log.read_text().splitlines() if "Compiling" not in line]

    def wait_for_solver(self):
        self.http.post("/edge", json={}).raise_for_status()

    def open_table(self, **rules):
        headers = {"authorization": f"Bearer {secrets.token_hex(32)}"}
        return self.http.post("/tables", json={"rules": rules}, headers=headers).json()["link"]


class Player:
    """Keeps its token, and any command that is not yet answered, from one socket to the next."""

    def __init__(self, link, name, lang="en"):
        self.link, self.name, self.lang = link, name, lang
        self.token = secrets.token_hex(32)
        self.unanswered = None
        self.done = {}  # the id of each acknowledged command, with the sequence that it was given
        self.frames = 0

    async def connect(self, port, *, reads=True):
        """One that does not read has a tiny window, so that the server soon finds it blocked."""
        line = socket.socket()
        if not reads:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        line.connect(("127.0.0.1", port))
        url = f"ws://127.0.0.1:{port}/api/tables/{self.link}/socket"
        self.socket = await connect(url, sock=line, ping_interval=None, max_queue=None, proxy=None)
        await self.socket.send(
            json.dumps({"type": "hello", "token": self.token, "lang": self.lang})
        )
        game, self._view = await self.socket.recv(), await self.socket.recv()
        assert json.loads(game)["type"] == "game", game
        self._answers, self._news = asyncio.Queue(), asyncio.Event()
        self._reading = asyncio.create_task(self._read())
        if not reads:
            self.socket.transport.pause_reading()

    async def _read(self):
        try:
            async for frame in self.socket:
                self.frames += 1
                if frame.startswith('{"type":"view"'):
                    self._view = frame  # parsed only if it is needed
                    self._news.set()
                else:
                    self._answers.put_nowait(json.loads(frame))
        except Exception:  # however the server went, it has gone
            pass
        self._answers.put_nowait(None)
        self._news.set()

    @property
    def view(self):
        if isinstance(self._view, str):
            self._view = json.loads(self._view)
        return self._view

    async def sees(self, sequence):
        while self.view["sequence"] < sequence:
            if self._reading.done():
                raise ConnectionError
            self._news.clear()
            await self._news.wait()

    async def answer(self):
        if (answer := await self._answers.get()) is None:
            raise ConnectionError
        return answer

    async def send(self, command):
        self.unanswered = command = {"id": secrets.token_hex(8)} | command
        await self.socket.send(json.dumps(command))
        answer = await self.answer()
        self.unanswered = None
        if answer["type"] == "done":
            self.done[command["id"]] = answer["sequence"]
        return answer

    def hang_up(self):
        self.socket.transport.abort()


async def next_command(players, sequence, chance: random.Random):
    """Whom a table waits for, and something legal for them to do."""
    await players[0].sees(sequence)
    view = players[0].view
    named = {entry["id"]: entry for entry in view["players"]}
    by_name = {player.name: player for player in players}
    if view["round"] and view["round"]["turn"]:
        player = by_name[named[view["round"]["turn"]["player"]]["name"]]
        await player.sees(sequence)
        move = chance.choice(player.view["round"]["moves"])
        return player, {"type": "play", "step": view["step"], "move": move}
    waited_for = next(p for p in named.values() if p["seat"] is not None and not p["ready"])
    bet = {"wagers": [{"stake": 1}], "randomness": secrets.token_hex(16)}
    return by_name[waited_for["name"]], {"type": "bet", "step": view["step"], **bet}


async def seat(served, tables, players_each):
    """Tables of both kinds, with players of each language at them."""
    parties = []
    for number in range(tables):
        link = served.open_table(preset="five-dragon" if number % 4 == 1 else "classic")
        players = [
            Player(link, f"Guest {n}", ("en", "nb", "zh")[n % 3]) for n in range(players_each)
        ]
        for player in players:
            await player.connect(served.port)
            await player.send({"type": "join", "name": player.name})
        parties.append(players)
    return parties


def latest_sequence(players):
    return max(player.view["sequence"] for player in players)


def percentile(times, share):
    return sorted(times)[min(len(times) - 1, int(share * len(times)))]


def finish(faults):
    """A benchmark fails on a wrong result, never on a slow one."""
    for fault in faults[:20]:
        print("FAULT:", fault)
    sys.exit(bool(faults))
