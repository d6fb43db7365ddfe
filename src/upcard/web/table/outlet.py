"""A WebSocket that can be written to without awaiting.

Through ASGI, each message wakes a task and passes down a chain of coroutines. For a table's many
short messages that costs several times as much as the sending.
"""

import asyncio
import math
from collections.abc import Callable, Iterable
from typing import Any

from starlette.websockets import WebSocket
from uvicorn import Config
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.server import ServerState


def _header(size: int) -> bytes:
    """That of a whole text message from a server (RFC 6455, section 5.2)."""
    if size < 126:
        return b"\x81" + size.to_bytes(1)
    return b"\x81\x7e" + size.to_bytes(2) if size < 2**16 else b"\x81\x7f" + size.to_bytes(8)


class Outlet(WebSocketsSansIOProtocol):
    """uvicorn's own protocol, which still shakes hands, reads, pings and closes."""

    def __init__(
        self,
        config: Config,
        server_state: ServerState,
        app_state: dict[str, Any],
        _loop: asyncio.AbstractEventLoop | None = None,
    ) -> None:
        super().__init__(config, server_state, app_state | {"outlet": self}, _loop)
        self.is_full = False  # the other end has not read what it was sent
        self.on_room: Callable[[], None] = lambda: None
        self._last_heard = -math.inf

    def pause_writing(self) -> None:
        super().pause_writing()
        self.is_full = True

    def resume_writing(self) -> None:
        super().resume_writing()
        self.is_full = False
        self.on_room()

    def put(self, texts: Iterable[bytes]) -> None:
        """Send some messages in one write."""
        if not self.transport.is_closing():
            self.transport.write(b"".join([_header(len(text)) + text for text in texts]))

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading at each message. It need do so only if another still waits."""
        self._last_heard = self.loop.time()
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True  # uvicorn then leaves the transport reading
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_keepalive_ping(self) -> None:
        """One who has spoken lately is known to be there."""
        if (wait := self._last_heard + (self.ping_interval or 0) - self.loop.time()) > 0:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def cut_off(self) -> None:
        self.transport.abort()


def outlet_of(socket: WebSocket) -> Outlet:
    outlet: Outlet = socket.state.outlet
    return outlet
