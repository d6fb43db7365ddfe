"""One browser's socket, and what is waiting to go out on it."""

import asyncio
from collections.abc import Callable

from upcard.game.errors import Refusal
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.table.narration import explain
from upcard.web.plumbing.limits import Limits
from upcard.web.table.outlet import Outlet
from upcard.web.table.pushes import Shown
from upcard.web.table.sent import Closed, Refused, Reply
from upcard.web.table.writing import written

FINAL = 4000  # the close code that tells a page not to reconnect by itself


class Post:
    """Sends what is due on all of a server's sockets.

    Every message is built before any is written, as a system call slows the Python after it.
    """

    def __init__(self) -> None:
        self._due: list[Connection] = []

    def schedule(self, connection: "Connection") -> None:
        """Soon and not now, so that a view and the reply that follows it share a write."""
        if not self._due:
            asyncio.get_running_loop().call_soon(self._send_all)
        self._due.append(connection)

    def _send_all(self) -> None:
        due, self._due = self._due, []
        for connection, messages in [(each, each.collect()) for each in due]:
            if messages is not None:
                connection.deliver(messages)


class Connection:
    """Nobody ever waits for it. A slow reader is owed only the newest view, and a few replies."""

    def __init__(self, outlet: Outlet, post: Post, limits: Limits, language: Language) -> None:
        self.player = ""
        self.language = language
        self.takes_patches = False
        self.told_of: Rules | None = None  # the game that it was last sent
        self.shown: Shown | None = None  # and the view
        self._outlet, self._post, self._limits = outlet, post, limits
        self._loop = asyncio.get_running_loop()
        self._catch_up: Callable[[Connection], list[bytes]] | None = None
        self._replies: list[bytes] = []
        self.is_closing = self._is_due = False
        self._patience: asyncio.TimerHandle | None = None
        self.ended: asyncio.Future[None] = self._loop.create_future()  # its last word has gone
        outlet.on_room = self._has_room

    def show(self, catch_up: Callable[["Connection"], list[bytes]]) -> None:
        """Note that the table has changed. `catch_up` is called once the socket can take more."""
        if not self.is_closing:
            self._catch_up = catch_up
            self._wake()

    def reply(self, message: Reply) -> None:
        if len(self._replies) >= self._limits.unread_replies:
            self.is_closing = True
        if not self.is_closing:
            self._replies.append(written(message))
            self._wake()

    def mention(self, message: Reply) -> None:
        """What others say is left out for one who is behind, so that it cannot get them closed."""
        if len(self._replies) < self._limits.unread_replies // 2:
            self.reply(message)

    def refuse(self, refusal: Refusal, command_id: str | None = None) -> None:
        self.reply(Refused(command_id, refusal.code, explain(refusal, self.language)))

    def close(self, refusal: Refusal) -> None:
        self.reply(Closed(refusal.code, explain(refusal, self.language)))
        self.is_closing = True

    def _wake(self) -> None:
        if not self._is_due:
            self._is_due = True
            self._post.schedule(self)

    def _has_room(self) -> None:
        if self._patience:
            self._patience.cancel()
            self._patience = None
            self._post.schedule(self)

    def collect(self) -> list[bytes] | None:
        """The messages that are due, if the socket can take them."""
        if self.ended.done():
            return None
        if self._outlet.is_full:
            self._patience = self._loop.call_later(
                self._limits.unread_seconds, self._outlet.cut_off
            )
            return None
        catch_up, replies = self._catch_up, self._replies
        self._catch_up, self._replies, self._is_due = None, [], False
        try:
            # A view goes before any reply, so that "done" never arrives ahead of what was done.
            return catch_up(self) + replies if catch_up else replies
        except Exception as error:
            self.ended.set_exception(error)
            return None

    def deliver(self, messages: list[bytes]) -> None:
        try:
            self._outlet.put(messages)
        except Exception as error:  # it ends this socket, and the others are still written to
            self.ended.set_exception(error)
        else:
            if self.is_closing:
                self.ended.set_result(None)
