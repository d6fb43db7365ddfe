"""A table in a running server: its commands in order, its clock, its computers and its viewers."""

import asyncio
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from upcard.game import law
from upcard.game.chips import Chips
from upcard.game.errors import Refusal
from upcard.game.moves import Move, Question
from upcard.game.rules import Rules
from upcard.storage import clock
from upcard.storage.database import CannotSave, StoreError
from upcard.storage.store import Store
from upcard.table import commands as c
from upcard.table.advice import computer_play, computer_to_play, has_computers, prepare, quick_play
from upcard.table.change import Change
from upcard.table.state import Table
from upcard.table.view import TableView, view_table
from upcard.web.plumbing.problems import Problem, log
from upcard.web.plumbing.settings import Settings
from upcard.web.plumbing.wire import as_text
from upcard.web.plumbing.workers import SolverThread, StoreThread
from upcard.web.table.connection import Connection
from upcard.web.table.presence import Presence
from upcard.web.table.pushes import Pushes
from upcard.web.table.reactions import Reactions
from upcard.web.table.sent import new_game

LONGEST_THOUGHT = 2  # seconds that a computer waits for the solver, which may be compiling
_BEST_BANKER_MAY_TAKE = 10  # times as long, since the rules promise that play
_RUNNING = (Question.RUN, Question.BANK_RUN)


@dataclass
class Moment:
    """A person's move with the view that they made it from, or with no move a round's end."""

    table: str
    player: str
    _look: Callable[[], TableView]
    move: Move | None
    box: int | None = None  # that a banker opened

    @cached_property
    def view(self) -> TableView:
        """It is built only if it is wanted, as few have a coach."""
        return self._look()


@dataclass(frozen=True)
class Staff:
    """What all of a server's tables share."""

    settings: Settings
    stored: StoreThread
    solver: SolverThread
    report: Callable[[Moment], None]


class LiveTable:
    def __init__(self, table: Table, balances: Mapping[str, Chips], staff: Staff) -> None:
        self.table, self._staff = table, staff
        self._draft = table  # with the commands whose commit is under way
        self.connections: set[Connection] = set()
        self.presence = Presence(table, self.connections, self.send, staff.settings)
        self.reactions = Reactions()
        self.touched = clock.now()
        self._stopped = False
        self._trouble: CannotSave | None = None
        self._timer_is_stale = table.deadline is not None  # it ran while nobody could act
        self._pushes = Pushes(table, balances)
        self._prepared: Rules | None = None  # those that the solver has been set to work on
        self._has_duty = asyncio.Event()
        self._alarm = math.inf  # when the keeper will next look up by itself
        self._keeper = asyncio.create_task(self._keep_moving())

    def view(self, player_id: str) -> TableView:
        return view_table(self.table, player_id, self._pushes.balances)

    def catch_up(self, connection: Connection) -> list[bytes]:
        """The messages that bring a connection up to date."""
        rules, language = self.table.rules, connection.language
        messages = []
        if connection.told_of is not rules and connection.told_of != rules:
            connection.told_of = rules
            messages.append(as_text(new_game(rules, language)).encode())
        text, connection.shown = self._pushes.push(
            connection.player, language, self._trouble, connection.shown, connection.takes_patches
        )
        return [*messages, text]

    async def send(
        self,
        player_id: str | None,
        command: c.Command,
        step: int | None = None,
        command_id: str | None = None,
    ) -> int:
        """Apply a command, and give the table's sequence number once it is on the disk."""
        if self.table.seed is not None and isinstance(command, c.Bet | c.Deal):
            command = replace(command, randomness="")  # a seed always gives the same cards

        def apply(store: Store) -> Change:
            if self._stopped:
                raise Refusal("table-idle")
            table = self._draft
            change = store.apply(
                table, player_id, command, step=step, command_id=command_id, watched=self._watched()
            )
            self._draft = change.table
            return change

        try:
            # A command that is saved reaches the table even if its sender has gone.
            adopt = partial(self._adopt, player_id, command)
            change: Change = await self._staff.stored.write(apply, adopt)
        except Refusal as refusal:
            if not isinstance(refusal, CannotSave):
                await self.refresh()
            raise
        return change.table.sequence

    def _watched(self) -> bool:
        """Whether a secret must be kept from someone who does not play."""
        if not law.deals_all_down(self._draft.rules):
            return True  # no question is put only for that, so it is not worth finding out
        people = {player.id for player in self._draft.people}
        return not people.issuperset([each.player for each in self.connections])

    async def refresh(self) -> None:
        """Show chips that have been won or lost at another table since this one last changed."""
        balances = await self._staff.stored(Store.balances, self.table)
        if not balances.items() <= self._pushes.balances.items():
            self._pushes.move_on(self.table, {**self._pushes.balances, **balances})
            self._announce()

    def _adopt(self, player_id: str | None, command: c.Command, change: Change | Exception) -> None:
        if isinstance(change, Exception):
            self._draft = self.table  # the others of its commit follow, if they were saved
            if isinstance(change, CannotSave):
                self._timer_is_stale = True
                if not self._trouble:
                    self._trouble = change
                    self._announce()
            return
        self._draft = change.table
        if change.table is self.table:
            return
        sender = self.table.find(player_id)
        if isinstance(command, c.Play) and sender and not sender.computer:
            self._report(sender.id, command.move, command.box)
        self.table, self._trouble, self.touched = change.table, None, clock.now()
        self._pushes.move_on(change.table, change.balances, change.steps)
        self.presence.adopt(change.table)
        self._announce()
        for player in change.finished.players if change.finished else ():
            if not player.computer:
                self._report(player.id, None)

    def _report(self, player_id: str, move: Move | None, box: int | None = None) -> None:
        look = partial(view_table, self.table, player_id, self._pushes.balances)
        self._staff.report(Moment(self.table.id, player_id, look, move, box))

    def _announce(self) -> None:
        table, catch_up = self.table, self.catch_up
        for connection in self.connections:
            connection.show(catch_up)
        # Most commands only put the deadline off, which the keeper finds out when it wakes.
        is_sooner = (table.deadline or math.inf) < self._alarm
        if is_sooner or self._timer_is_stale or computer_to_play(table) or self._is_unprepared():
            self._has_duty.set()

    def _is_unprepared(self) -> bool:
        return self._prepared is not self.table.rules and has_computers(self.table)

    async def _keep_moving(self) -> None:
        while True:
            self._has_duty.clear()
            try:
                await self._next_duty()
            except Exception as error:
                if not isinstance(error, Refusal | StoreError):
                    log.exception("Table %s could not go on.", self.table.id)
                await asyncio.sleep(self._staff.settings.retry_seconds)

    async def _next_duty(self) -> None:
        """Do what nobody else will, or wait until there may be something to do."""
        deadline = self.table.deadline
        if self._timer_is_stale:
            await self.send(None, c.RestartTimer())  # which also finds out if the disk has room
            self._timer_is_stale = False
        elif computer := computer_to_play(self.table):
            view = self.view(computer)
            # Everyone is asked about running in every round, and few have anything to weigh.
            is_brief = self.table.round and self.table.round.question in _RUNNING
            loop, seconds = asyncio.get_running_loop(), self._staff.settings.computer_seconds
            ready = loop.time() + seconds / (4 if is_brief else 1)
            answer = await self._think(view)
            await asyncio.sleep(ready - loop.time())
            if self.table.step == view.step:
                await self.send(computer, answer, view.step)
        elif self._is_unprepared():
            self._prepared = self.table.rules
            with suppress(TimeoutError, Problem):  # the solver goes on while people bet
                async with asyncio.timeout(LONGEST_THOUGHT):
                    await self._staff.solver.run(prepare, self.table.rules)
        elif deadline is not None and clock.now() >= deadline:
            await self.send(None, c.TimeUp())
        else:
            self._alarm = deadline or math.inf
            with suppress(TimeoutError):
                async with asyncio.timeout(deadline and deadline - clock.now()):
                    await self._has_duty.wait()

    async def _think(self, view: TableView) -> c.Play:
        longer = _BEST_BANKER_MAY_TAKE if view.rules.banker_plays == "best" else 1
        try:
            async with asyncio.timeout(LONGEST_THOUGHT * longer):
                return await self._staff.solver.run(computer_play, view)
        except (TimeoutError, Problem):
            pass
        except Exception:
            log.exception("The solver failed, so a computer plays without it.")
        return quick_play(view)

    async def stop(self) -> None:
        """Stop the clock, refuse further commands, and wait for one that is being saved."""
        self._keeper.cancel()
        self.presence.stop()
        self._stopped = True
        await self._staff.stored(lambda _: None)
