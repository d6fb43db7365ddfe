"""Writing to a socket, above all to one that is not read."""

import asyncio
import socket
from unittest.mock import Mock

import pytest
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.sync.client import connect

from tests.waiting import until
from tests.web.serving import Guest, serving
from upcard.game.rules import Rules
from upcard.language.catalogue import Language
from upcard.table.seating import MOST_PRESENT
from upcard.table.state import Player, open_table
from upcard.web.plumbing.limits import Limits, Rate
from upcard.web.plumbing.wire import as_text
from upcard.web.table.connection import Connection, Post
from upcard.web.table.outlet import Outlet, _header
from upcard.web.table.reactions import RATE, Reactions
from upcard.web.table.sent import Done, Pong


@pytest.mark.parametrize("size", [0, 125, 126, 2**16 - 1, 2**16])
def test_a_message_of_any_size_is_framed_as_the_library_would(size):
    assert _header(size) + bytes(size) == Frame(Opcode.TEXT, bytes(size)).serialize(mask=False)


class SlowOutlet:
    """It is full after each write."""

    def __init__(self):
        self.is_full, self.sent, self.is_cut_off = False, [], asyncio.Event()
        self.cut_off = self.is_cut_off.set

    def put(self, texts):
        self.is_full = True
        self.sent += texts


def test_one_who_stops_reading_is_owed_only_the_newest_view_and_a_few_replies():
    async def run():
        outlet = SlowOutlet()
        connection = Connection(outlet, Post(), Limits(unread_replies=2), Language())
        for number in range(1000):
            connection.show(lambda _, number=number: [f"view {number}"])
            if number in (0, 5, 6, 999):
                connection.reply(Done("id", number))
            await asyncio.sleep(0)
        outlet.is_full = False
        outlet.on_room()
        await connection.ended
        return outlet.sent

    first, *later = (as_text(Done("id", number)).encode() for number in (0, 5, 6))
    assert asyncio.run(run()) == ["view 0", first, "view 999", *later]


def test_a_burst_of_reactions_closes_nobodys_socket():
    async def run():
        table, limits, reactions = open_table("table", Rules()), Limits(), Reactions()
        table.players = tuple(Player(str(n), str(n)) for n in range(MOST_PRESENT))
        connection = Connection(outlet := SlowOutlet(), Post(), limits, Language())
        for player in table.players * RATE.burst:
            reactions.send(table, player.id, "wow", [connection])
        connection.reply(Pong())
        await asyncio.sleep(0)
        return connection.is_closing, outlet.sent[-1]

    assert asyncio.run(run()) == (False, as_text(Pong()).encode())


def test_one_who_never_reads_again_is_given_up():
    async def run():
        outlet = SlowOutlet()
        outlet.is_full = True
        Connection(outlet, Post(), Limits(unread_seconds=0.01), Language()).reply(Pong())
        await outlet.is_cut_off.wait()
        return outlet.sent

    assert asyncio.run(run()) == []


@pytest.mark.parametrize("fails", ["view", "write"])
def test_a_socket_that_fails_is_ended_and_the_next_still_gets_its_view(fails):
    async def run():
        post, fault = Post(), Mock(side_effect=OSError)
        outlets = SlowOutlet(), SlowOutlet()
        broken, sound = (Connection(outlet, post, Limits(), Language()) for outlet in outlets)
        if fails == "write":
            outlets[0].put = fault
        broken.show(fault if fails == "view" else lambda _: ["view"])
        sound.show(lambda _: ["view"])
        await asyncio.sleep(0)
        assert outlets[1].sent == ["view"]
        assert isinstance(broken.ended.exception(), OSError)

    asyncio.run(run())


def test_a_full_socket_holds_nobody_up_and_catches_up_when_it_is_read():
    with serving(limits=Limits(messages=Rate(10_000, 10_000), unread_seconds=600)) as site:
        link, line = site.table(), socket.socket()
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        line.connect(("127.0.0.1", site.port))
        url = f"ws://127.0.0.1:{site.port}/api/tables/{link}/socket"
        with connect(url, sock=line, max_queue=1, ping_interval=None, close_timeout=0) as slow:
            watcher = Guest(slow, site.token, "en", patches=True)
            watcher.hear("view")
            (connection,) = site.service.tables.live_at(link).connections
            outlet = connection._outlet
            outlet.transport.get_extra_info("socket").setsockopt(
                socket.SOL_SOCKET, socket.SO_SNDBUF, 1024
            )
            ada = site.visit(link, "Ada")

            def is_full_after_a_round():
                ada.bet(1)
                ada.stand_pat()
                return connection._patience

            until(is_full_after_a_round)
            assert is_full_after_a_round()
            watcher.catch_up()
            assert watcher.view["round"] == ada.view["round"]
            assert len(watcher.heard) < ada.view["sequence"] + 3


def test_a_socket_is_pinged_only_once_it_has_fallen_silent():
    async def run():
        sent, loop = [], asyncio.get_running_loop()
        outlet = Outlet(Config(Mock(), ws_ping_interval=100, log_config=None), ServerState(), {})
        outlet.transport = Mock(write=sent.append, is_closing=lambda: False)
        outlet.conn.state, outlet.loop = State.OPEN, Mock(time=Mock(return_value=loop.time()))
        outlet.handle_text(Frame(Opcode.TEXT, b"{}"))
        outlet.loop.time.return_value += 60
        outlet.send_keepalive_ping()
        wait, ping_again = outlet.loop.call_later.call_args.args
        assert (sent, wait) == ([], pytest.approx(40))
        outlet.loop.time.return_value += 41
        ping_again()
        assert [frame[0] & 15 for frame in sent] == [Opcode.PING]

    asyncio.run(run())


def test_a_socket_is_not_read_while_its_messages_pile_up():
    async def run():
        outlet = Outlet(Config(Mock(), log_config=None), ServerState(), {})
        outlet.transport = transport = Mock()
        outlet.handle_text(Frame(Opcode.TEXT, b"first"))
        assert not transport.pause_reading.called
        for text in (b"second", b"third"):
            outlet.handle_text(Frame(Opcode.TEXT, text))
        assert [(await outlet.receive())["text"] for _ in range(2)] == ["first", "second"]
        assert (transport.pause_reading.call_count, transport.resume_reading.call_count) == (1, 0)
        assert (await outlet.receive())["text"] == "third"
        assert transport.resume_reading.call_count == 1

    asyncio.run(run())
