"""Runs the example in the protocol's page, and compares its list of commands with the server's."""

import json
import re
import subprocess
import sys
from typing import get_args

from remake.net.server.dispatcher import Command
from tests.net.support import ROOT

PAGE = (ROOT / "docs" / "contributor" / "protocol.md").read_text("utf-8")


def test_the_example_bot_plays_a_match(server):
    (code,) = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    bot = subprocess.run([sys.executable, "-c", code, server.url], capture_output=True, timeout=60)
    assert bot.stderr == b""
    totals = json.loads(bot.stdout)
    assert len(totals) == 4 and sum(totals) == 0


def test_the_docs_list_every_command():
    commands = PAGE.partition("## Commands")[2].partition("## Refusals")[0]
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\|[^|]*", commands, re.M)))
    taken = {kind.__struct_config__.tag for kind in get_args(Command)}
    assert set(listed) == taken
