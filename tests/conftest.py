"""What all tests share: a private data folder, seeded properties, and the command line."""

import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from upcard.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder, or depend on the machine's language."""
    monkeypatch.setenv("UPCARD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Run `upcard` in this process: cli("edge", "--json", typed="what goes to standard input")."""

    def run(*arguments, typed=""):
        keyboard = tmp_path / "typed.txt"
        keyboard.write_text(typed, encoding="utf-8")
        monkeypatch.setattr(sys, "argv", ["upcard", *map(str, arguments)])
        with keyboard.open(encoding="utf-8") as stdin:
            monkeypatch.setattr(sys, "stdin", stdin)
            with pytest.raises(SystemExit) as ended:
                main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run
