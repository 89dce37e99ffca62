"""Helpers for tests in which the app talks to a real server on loopback."""

import time

import pytest

from remake.net.links import Link
from remake.net.protocol import CreateTable
from remake.storage import read_record
from remake.storage.summaries import Summary
from remake.toolbox.input import Input
from tests.net.support import WINE

needs_sockets = pytest.mark.skipif(WINE, reason="Wine 8's sockets crash it now and then")


def meanwhile(condition, *people):
    """Tick these people's apps in real time until the condition holds."""
    end = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.001)
        for person in people:
            person.wait(1)


def said(person):
    meanwhile(lambda: hasattr(person.dialog, "text"), person)
    return person.dialog.text


def link_to(server, code=None):
    return Link(f"http://127.0.0.1:{server.port}/", code)


def seated(person, link):
    person.app.together.join(link)
    meanwhile(lambda: person.shared, person)
    person.wait(30)
    return person.shared


def join_by_typing(person, address, code=""):
    person.choose("menu.join")
    person.do([Input(text=address), Input(key="tab"), Input(text=code)])
    person.key("return")


def names(visit):
    return [each.name for each in visit.view.players if not each.computer]


def hosting(person, game="ayafuda", **options):
    """Open a table with Host a Table, and return it."""
    person.app.together._go_to(None, CreateTable(game, **options))
    meanwhile(lambda: person.shared, person)
    return person.shared


def done(person, *commands):
    """Send commands to the person's table, and wait until they have been carried out."""
    requests = [person.shared.session.connection.send(each) for each in commands]
    meanwhile(lambda: requests[-1].done, person)
    assert not any(each.why for each in requests)
    person.wait(2)


def idle(person):
    """Wait until the person's app has fetched everything."""
    together = person.app.together
    meanwhile(lambda: not any(each.fetching for each in together._sessions), person)


def summaries(person):
    return [Summary.of(read_record(path)) for path in person.app.services.library.records()]


def play_along(client, person, until):
    """Make the first move on offer for a client and a person, until the client's view passes."""
    connection = person.shared.session.connection

    def move():
        if until(view := client.read_waiting()):
            return True
        if view["moves"]:
            client.ask(**view["moves"][0])
        connection.poll()
        if connection.view.moves and not connection._requests:
            connection.send(connection.view.moves[0])
        return False

    meanwhile(move)
    person.wait(2)
