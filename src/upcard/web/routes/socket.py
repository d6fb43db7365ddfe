"""A table's WebSocket: who is calling, and what each of their messages does."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Body
from starlette.websockets import WebSocket, WebSocketDisconnect

from upcard.game.errors import Refusal
from upcard.language.catalogue import Language, language_code
from upcard.storage.database import StoreError
from upcard.table import commands
from upcard.table.advice import hint
from upcard.web.plumbing.guards import address_of
from upcard.web.plumbing.limits import KB, Allowance
from upcard.web.plumbing.problems import as_refusal
from upcard.web.routes.asking import InLanguage, Served
from upcard.web.service import Service
from upcard.web.table import messages
from upcard.web.table.connection import FINAL, Connection
from upcard.web.table.live_table import LiveTable
from upcard.web.table.names import free_name, kept_name
from upcard.web.table.outlet import outlet_of
from upcard.web.table.sent import SENT, Done, Pong, worded_hint

router = APIRouter()

# OpenAPI has no word for a socket. A webhook is the nearest: it is described, and never routed.
description = APIRouter()


@description.post("table-socket", response_model=SENT, tags=["tables"])
def table_socket_messages(message: Annotated[messages.Message, Body()]) -> None:
    """Not a hook, but `/api/tables/{link}/socket`.

    The body is any message that the server takes, `hello` first. The answer is any that it sends.
    """


@router.websocket("/api/tables/{link}/socket")
async def table_socket(socket: WebSocket, link: str, served: Served, language: InLanguage) -> None:
    await socket.accept()
    connection = Connection(outlet_of(socket), served.post, served.settings.limits, language)
    try:
        async with asyncio.TaskGroup() as tasks:
            reading = tasks.create_task(_Caller(socket, connection, served).attend(link))
            await connection.ended
            reading.cancel()
        with suppress(RuntimeError):  # uvicorn has closed it, as a ping went unanswered
            async with asyncio.timeout(served.settings.limits.unread_seconds):
                await socket.close(FINAL)
    except* (WebSocketDisconnect, TimeoutError):
        pass  # it has gone, or has fallen silent; its seat is kept


class _Caller:
    def __init__(self, socket: WebSocket, connection: Connection, served: Service) -> None:
        self._socket, self._connection, self._served = socket, connection, served
        self._limits = served.settings.limits
        self._allowance = Allowance(self._limits.messages)
        self._hint: asyncio.Task[None] | None = None

    async def attend(self, link: str) -> None:
        tables = self._served.tables
        try:
            async with (
                tables.admitted(address_of(self._socket)),
                self._served.gate.at_socket(await self._greet(), self._connection),
                tables.visit(link, self._connection) as live,
            ):
                while True:
                    text = await self._next()
                    if not self._connection.is_closing:  # as when it has been shown out
                        await self._answer(live, text)
        except (Refusal, StoreError) as error:
            self._connection.close(as_refusal(error))

    async def _next(self) -> str:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not self._allowance.take():
            raise Refusal("too-fast")
        return frame.get("text") or ""

    def _read(self, text: str) -> messages.Message:
        """Rules, which may hold many lines of one's own, have the room of a request's body."""
        size, limits = len(text.encode()), self._limits
        most = limits.body_bytes if '"change-rules"' in text else limits.message_bytes
        if size <= most:
            message, most = messages.read_message(text), limits.message_bytes
            if size <= most or isinstance(message, messages.ChangeRules):
                return message
        raise Refusal("too-large", kilobytes=most // KB)

    async def _greet(self) -> str:
        """The caller's token."""
        async with asyncio.timeout(self._limits.hello_seconds):
            hello = self._read(await self._next())
        if not isinstance(hello, messages.Hello):
            raise Refusal("no-token")
        self._connection.language = Language(language_code(hello.lang) or "en")
        self._connection.takes_patches = hello.patches
        return hello.token

    async def _answer(self, live: LiveTable, text: str) -> None:
        connection, gate = self._connection, self._served.gate
        try:
            match message := self._read(text):
                case messages.Order():
                    gate.charge_order(connection.player, message, len(text), live.table)
                    sequence = await self._order(live, message)
                    connection.reply(Done(message.id, sequence))
                case messages.AskHint():
                    if self._hint:
                        self._hint.cancel()
                    self._hint = self._served.in_background(self._give_hint(live))
                case messages.React(reaction=reaction):
                    live.reactions.send(live.table, connection.player, reaction, live.connections)
                case messages.Ping():
                    connection.reply(Pong())
                case messages.Hello():
                    raise Refusal("bad-message", reason="hello")
        except Refusal as refusal:
            connection.refuse(refusal, messages.id_within(text))

    async def _order(self, live: LiveTable, order: messages.Order) -> int:
        player, has_rules = self._connection.player, isinstance(order, messages.ChangeRules)
        command = await self._served.reader.run(order.command) if has_rules else order.command()
        if isinstance(command, commands.Join):
            stored = self._served.table_store
            name = kept_name(command.name) or await stored(free_name, live.table, player)
            command = commands.Join(name, command.watch)
        return await live.send(player, command, order.step, order.id)

    async def _give_hint(self, live: LiveTable) -> None:
        connection = self._connection
        view = live.view(connection.player)
        try:
            advice = await self._served.table_solver.run(hint, view)
        except Refusal as refusal:
            connection.refuse(refusal)
        else:
            connection.reply(worded_hint(advice, view, connection.language))
