import pytest

from tests.web.serving import serving


@pytest.fixture
def site():
    with serving() as running:
        running.http.timeout = 600  # the solver may have to compile
        yield running
