import re
import signal
import socket
import subprocess
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect

from tests.folders import COMMAND

PATIENCE = 30_000


@pytest.fixture
def served(campaign):
    folder = campaign(ana="secret: Xyzzy", files={"content/index.md": "First words"})
    with subprocess.Popen(
        [*COMMAND, "-C", folder.root, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield folder, int(re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])
        finally:
            server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_the_page_changes_breaks_and_recovers(page, served):
    folder, port = served
    page.goto(f"http://127.0.0.1:{port}/")
    expect(page.locator("main")).to_contain_text("First words")
    folder.write({"content/index.md": "Second thoughts"})
    expect(page.locator("main")).to_contain_text("Second thoughts", timeout=PATIENCE)
    folder.write({"content/journal/1.yaml": "events: {buy: <b>Moon}"})
    expect(page.get_by_role("alert")).to_contain_text('there is no item "<b>Moon"', timeout=PATIENCE)
    folder.write({"content/journal/1.yaml": "title: Mended"})
    expect(page.locator("main")).to_contain_text("Mended", timeout=PATIENCE)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_it_makes_a_pdf_when_asked_and_serves_nothing_outside_the_site(served):
    folder, port = served
    assert get(port, "/characters/ana.pdf")[1].startswith(b"%PDF")
    for path in (
        "/../characters/ana.yaml",
        "/characters/ana.yaml",
        "/%2e%2e/characters/ana.yaml",
        "/.tripsheet/cache.sqlite",
    ):
        assert get(port, path)[0] == 404
    assert b"Xyzzy" not in get(port, "/characters/ana.html")[1]
    assert (get(port, "/", Host="example.org")[0]) == (403)
    assert not (folder.site.exists())


def test_a_port_in_use_is_explained(campaign):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = campaign().run("serve", "--port", taken.getsockname()[1])
    assert (done.status) == (1)
    assert "is already in use" in done.err
