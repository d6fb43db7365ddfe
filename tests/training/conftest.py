import pytest

from upcard.storage.progress import Progress
from upcard.storage.store import Store


@pytest.fixture
def progress():
    with Store() as store:
        store.database.rows("PRAGMA synchronous = OFF")  # these tests write thousands of answers
        yield Progress(store.database, "ada")
