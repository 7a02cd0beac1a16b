"""Fixtures that the tests of the server and of the page share."""

import pytest

from web_support import serving


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("games")


@pytest.fixture(scope="module")
def api(folder):
    with serving(folder) as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    from browser_support import chromium  # the other tests run without Playwright

    with chromium() as launched:
        yield launched
