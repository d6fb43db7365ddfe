"""Writes that share a commit stand or fall as each deserves, and the solver keeps working."""

import asyncio
import threading
from functools import partial

import pytest

from tests.waiting import PATIENCE
from upcard.game.errors import Refusal
from upcard.storage.database import CannotSave
from upcard.storage.store import Store
from upcard.web.plumbing.workers import SolverThread, StoreThread


def adding(name, then=lambda sql: None):
    def write(store):
        with store.database.writing() as sql:
            sql.execute("INSERT INTO players (id, name) VALUES (?, ?)", (name, name))
            then(sql)
        return name

    return write


def refuse(_):
    raise Refusal("too-late")


def fill_the_disk(sql):
    sql.execute("PRAGMA max_page_count = 1")
    sql.execute("INSERT INTO players (id, name) VALUES ('big', zeroblob(100000))")


@pytest.fixture
def write_together():
    """Each write's answer or error, and the names that another connection then finds."""

    async def together(thread, writes):
        return await asyncio.gather(*map(thread.write, writes), return_exceptions=True)

    def run(*writes):
        with Store() as store, Store() as other:
            thread = StoreThread(store)
            answers = asyncio.run(together(thread, writes))
            thread.stop()
            return answers, [name for (name,) in other.database.rows("SELECT id FROM players")]

    return run


def test_a_refused_write_is_undone_alone(write_together):
    answers, saved = write_together(adding("a"), adding("b", refuse), adding("c"))
    assert (answers[0], answers[1].code, answers[2]) == ("a", "too-late", "c")
    assert saved == ["a", "c"]


def test_nothing_is_acknowledged_from_a_commit_that_failed(write_together):
    answers, saved = write_together(adding("a"), adding("b", fill_the_disk), adding("c"))
    assert [type(answer) for answer in answers] == [CannotSave] * 3
    assert saved == []


def test_the_solver_goes_on_to_its_next_job_while_the_event_loop_is_busy():
    async def run():
        solver, held, reached = SolverThread(5), threading.Event(), threading.Event()
        works = held.wait, partial(refuse, None), reached.set
        jobs = asyncio.gather(*map(solver.run, works), return_exceptions=True)
        await asyncio.sleep(0)
        held.set()
        assert reached.wait(PATIENCE)  # which blocks the loop
        first, refused, last = await jobs
        solver.stop()
        return first, refused.code, last

    assert asyncio.run(run()) == (True, "too-late", None)
