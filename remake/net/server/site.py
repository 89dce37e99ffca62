"""What a browser is given: the files of a folder, or a page that says how to join."""

import asyncio
import html
import mimetypes
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Response

_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Ayafuda 彩札</title>
<body style="font: 16px/1.5 sans-serif; max-width: 34em; margin: 3em auto; padding: 0 1em">
<h1>Ayafuda 彩札</h1>
<p lang="en">To sit down, open Ayafuda on your computer, choose File ▸ Join a Table,
and paste this link.
<p lang="ja">パソコンで彩札を開き、「ファイル」メニューから卓への参加を選んで、
このリンクを貼り付けてください。
<p lang="zh">请在电脑上打开彩札，在“文件”菜单中选择加入牌桌，然后粘贴此链接。
<p><code id="link" style="user-select: all">{link}</code>
<script>document.getElementById("link").append(location.hash)</script>
"""


def response(body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)


async def answer(folder: Path | None, path: str, link: str) -> Response:
    """To a GET of `path`, at the server whose address is `link`."""
    if folder and (found := await asyncio.to_thread(_file, folder, path)):
        return found
    if path == "/":
        return response(_PAGE.format(link=html.escape(link)).encode(), "text/html; charset=utf-8")
    return response(b"Not found\n", "text/plain", HTTPStatus.NOT_FOUND)


def _file(folder: Path, path: str) -> Response | None:
    steps = unquote(path + "index.html" * path.endswith("/")).split("/")
    if any(step.startswith(".") or {"\\", ":"} & set(step) for step in steps):
        return None  # hidden, above the folder, or on Windows another drive or machine
    try:
        file = folder.joinpath(*steps).resolve()
        if not (file.is_relative_to(folder.resolve()) and file.is_file()):
            return None
        kind, _ = mimetypes.guess_type(file.name)
        return response(file.read_bytes(), kind or "application/octet-stream")
    except (OSError, ValueError, RuntimeError):
        return None
