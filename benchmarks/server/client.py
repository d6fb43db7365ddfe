"""A player on a table's socket, light enough that 2,000 of them leave the server its own core."""

import asyncio
import json
import re
import secrets
import socket
from functools import reduce
from operator import getitem

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
SEQUENCE = re.compile(rb'"sequence": ?(\d+)')
HANDSHAKE = (
    "GET /api/tables/{link}/socket HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n{more}\r\n"
)


class Socket(asyncio.Protocol):
    """As much of a WebSocket as it takes to talk to Upcard. `hear` gets None when it has gone."""

    def __init__(self, hear):
        self.opened = asyncio.get_running_loop().create_future()
        self._hear, self._unread = hear, b""

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _):
        if not self.opened.done():
            self.opened.set_result(b"no answer")
        self._hear(None)

    def data_received(self, data):
        data = self._unread + data
        if not self.opened.done() and b"\r\n\r\n" in data:
            head, data = data.split(b"\r\n\r\n", 1)
            self.opened.set_result(head)
        while self.opened.done() and len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            kind, payload, data = data[0] & 15, data[start:end], data[end:]
            if kind == PING:
                self.put(PONG, payload)
            elif kind == CLOSE:
                self.transport.close()
            else:
                self._hear(payload)
        self._unread = data

    def put(self, kind, payload):
        """The mask is zero, which leaves the payload as it is."""
        size = len(payload)
        code, width = (size, 0) if size < 126 else (126, 2) if size < 2**16 else (127, 8)
        length = size.to_bytes(width) if width else b""
        if not self.transport.is_closing():
            self.transport.write(bytes([128 | kind, 128 | code]) + length + bytes(4) + payload)


class Player:
    """Keeps its token, and any command that is not yet answered, from one socket to the next."""

    def __init__(self, link, name, lang="en", *, address="127.0.0.1", headers=(), patches=True):
        self.link, self.name, self.address, self.headers = link, name, address, dict(headers)
        self.hello = {"type": "hello", "token": secrets.token_hex(32), "lang": lang}
        self.hello |= {"patches": True} if patches else {}
        self.unanswered = None
        self.done = {}  # the id of each acknowledged command, with the sequence that it was given
        self.bytes_heard = 0

    async def connect(self, port, *, reads=True):
        """One that does not read has a tiny window, so that the server soon finds it blocked."""
        self.sequence, self._gone = -1, False
        self._answers, self._news = asyncio.Queue(), asyncio.Event()
        line = socket.socket()
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if not reads:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        line.bind((self.address, 0))
        line.connect(("127.0.0.1", port))
        self._socket = Socket(self._hear)
        await asyncio.get_running_loop().create_connection(lambda: self._socket, sock=line)
        more = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
        self._socket.transport.write(
            HANDSHAKE.format(link=self.link, port=port, more=more).encode()
        )
        head = await self._socket.opened
        assert head.startswith(b"HTTP/1.1 101"), head
        self.say(json.dumps(self.hello))
        game = await self.answer()
        assert game["type"] == "game", game
        await self.sees(0)
        if not reads:
            self._socket.transport.pause_reading()

    def _hear(self, text):
        if text is None:
            self._gone = True
            self._answers.put_nowait(None)
            return self._news.set()
        self.bytes_heard += len(text)
        if text.startswith(b'{"type":"view"'):
            self._view = text  # parsed only if it is needed
            self.sequence = int(SEQUENCE.search(text)[1])
        elif (message := json.loads(text))["type"] == "patch":
            self._patch(message["set"])
            self.sequence = self.view["sequence"]
        elif message["type"] != "pong":
            self._answers.put_nowait(message)
        return self._news.set()

    def _patch(self, members):
        """In place, and with old changes left in the story, as nothing here acts them out."""
        for path, value in members.items():
            *outer, key = path.split(".")
            within = reduce(getitem, outer, self.view)
            if isinstance(within, list):
                within[int(key) : int(key) + 1] = [value]
            else:
                within[key] = value

    @property
    def view(self):
        """Each patch changes it, so copy what is to be compared later."""
        if isinstance(self._view, bytes):
            self._view = json.loads(self._view)
        return self._view

    async def sees(self, sequence):
        while self.sequence < sequence:
            if self._gone:
                raise ConnectionError
            self._news.clear()
            await self._news.wait()

    def say(self, message):
        if isinstance(message, bytes):
            self._socket.put(BINARY, message)
        else:
            self._socket.put(TEXT, message.encode())

    async def answer(self):
        if (answer := await self._answers.get()) is None:
            raise ConnectionError
        return answer

    async def send(self, command):
        self.unanswered = command = {"id": secrets.token_hex(12)} | command
        self.say(json.dumps(command))
        answer = await self.answer()
        self.unanswered = None
        if answer["type"] == "done":
            self.done[command["id"]] = answer["sequence"]
        return answer

    def hang_up(self):
        self._socket.transport.abort()
