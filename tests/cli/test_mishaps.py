"""Things that go wrong around a command, each of which must end in a sentence."""

import io
import os
import sys
from http.client import HTTPConnection
from threading import Thread

import pytest

from gridscope.cli.main import main
from gridscope.cli.server import Server
from gridscope.site import BuildError, publish
from tests.support.inputs import ELVES

RECORD = ".gridscope-files.json"
needs_links = pytest.mark.skipif(os.name != "posix", reason="needs symbolic links")


@pytest.fixture
def source(tmp_path):
    (tmp_path / "source/static").mkdir(parents=True)
    for name in ("index.html", "static/app.js"):
        (tmp_path / "source" / name).write_text("new")
    return tmp_path / "source"


@pytest.fixture
def target(tmp_path):
    (tmp_path / "target").mkdir()
    return tmp_path / "target"


def test_a_closed_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)  # as Python leaves it after `<&-`
    assert main(["solve", "-"]) == 2
    assert "Standard input is closed" in capsys.readouterr().err


def test_utf16_on_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(ELVES.encode("utf-16"))))
    assert main(["solve", "-"]) == 0
    assert capsys.readouterr().out == "Part 1: 25\nPart 2: 4\n"


@pytest.mark.parametrize("path", ["/%ed%a0%80", "/%00"])
def test_a_path_that_no_file_can_have(source, capsys, path):
    with Server(source, 0) as server:
        Thread(target=server.handle_request).start()
        connection = HTTPConnection("127.0.0.1", server.server_port, timeout=30)
        connection.request("GET", path)
        with connection.getresponse() as reply:
            assert reply.status == 404
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "damage", [b"", b'["index.h', b"\xff", b"7", b'"index.html"', b"[[]]", b'["a\\u0000"]']
)
def test_a_damaged_record_stops_the_build(source, target, damage):
    (target / RECORD).write_bytes(damage)
    with pytest.raises(BuildError, match="is damaged"):
        publish(source, target)
    assert [path.name for path in target.iterdir()] == [RECORD]


@needs_links
@pytest.mark.parametrize("recorded", ["[]", '["index.html", "static/app.js"]'])
@pytest.mark.parametrize(
    ("name", "leads_to"), [("index.html", "new"), (RECORD, "new"), ("static", ".")]
)
def test_a_build_does_not_write_through_a_link(source, target, tmp_path, name, leads_to, recorded):
    (outside := tmp_path / "outside").mkdir()
    (target / name).symlink_to(outside / leads_to)
    if name != RECORD:
        (target / RECORD).write_text(recorded)
    with pytest.raises(BuildError, match="symbolic link"):
        publish(source, target)
    assert list(outside.iterdir()) == []


@needs_links
def test_a_build_does_not_remove_through_a_link(source, target):
    (target / "mine.txt").write_text("mine")
    (target / "old.js").symlink_to(target / "mine.txt")
    (target / RECORD).write_text('["old.js"]')
    publish(source, target)
    assert (target / "mine.txt").read_text() == "mine"


@needs_links
def test_the_folder_that_is_named_may_be_a_link(source, target, tmp_path):
    (tmp_path / "www").symlink_to(target)
    publish(source, tmp_path / "www")
    assert (target / "static/app.js").read_text() == "new"
