import os

import pytest

from tests.web.browser import CHROMIUM, Served, launched, new_context


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with launched() as launched_browser:
        yield launched_browser


@pytest.fixture
def serve():
    servers = []

    def start(student, *arguments):
        servers.append(Served(student, *arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def page(browser):
    """It must ask nothing of another host, break no rule of the content policy, and throw nothing."""
    context, faults = new_context(browser), []
    context.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    yield context.new_page()
    context.close()
    assert faults == []
