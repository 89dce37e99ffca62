"""Serves the browser version's files, or a page on how to join if no build is current."""

import asyncio
import gzip
import html
import re
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Response

from remake.web.site import BUILD_NAME, is_built

# `mimetypes` is not used, since on Windows any program can change its answers in the registry.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_ALREADY_COMPRESSED = ".bin", ".png"
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?![.\d]*[1-9]))")
_PAGE = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Ayafuda 彩札</title>
<body style="font: 16px/1.5 sans-serif; max-width: 34em; margin: 3em auto; padding: 0 1em">
<h1>Ayafuda 彩札</h1>
{words}
<p><code id="link" style="user-select: all">{link}</code>
<script>document.getElementById("link").append(location.hash)</script>
"""
_UNBUILT = """<p lang="en">To sit down, open Ayafuda on your computer, choose Extras ▸ Join a Table,
and paste the link below. Or ask the host to build the browser version, and reload this page.
<p lang="ja">パソコンで彩札を開き、「その他 ▸ 卓に加わる」を選んで、下のリンクを貼り付けて\
ください。ホストにブラウザ版を作ってもらえば、このページを読み込み直すだけで遊べます。
<p lang="zh">请在电脑上打开彩札，选择“更多 ▸ 加入牌桌”，然后粘贴下面的链接。\
也可以请房主生成浏览器版，再刷新本页。"""
_UNKNOWN_NAME = """<p lang="en">This server does not let browsers sit down under this name.
Use its IP address, or ask the host to start it with <code>--behind</code> and the address of this
page. You can also paste the link below into Ayafuda on your computer, or
<a href="index.html">play alone</a>.
<p lang="ja">このサーバーの名前では、ブラウザから卓に加われません。IPアドレスで開くか、\
<code>--behind</code> にこのページのアドレスを付けて起動するようホストに頼んでください。\
下のリンクをパソコンの彩札に貼り付けることも、<a href="index.html">ひとりで遊ぶ</a>こともできます。
<p lang="zh">用这个域名无法从浏览器入座。请改用服务器的 IP 地址，或请房主启动时加上
<code>--behind</code> 和本页的地址。也可以把下面的链接粘贴到电脑上的彩札里，\
或者<a href="index.html">自己玩</a>。"""


def response(
    body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK, **extra_headers: str
) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    headers |= {name.replace("_", "-"): value for name, value in extra_headers.items()}
    if status == HTTPStatus.NOT_MODIFIED:
        del headers["Content-Length"]
    return Response(status.value, status.phrase, Headers(headers), body)


def refusal(status: HTTPStatus, advice: str = "", **extra_headers: str) -> Response:
    text = f"{status.phrase}. {advice}".strip() + "\n"
    return response(text.encode(), _CONTENT_TYPES[".txt"], status, **extra_headers)


def unknown_name_page(link: str) -> Response:
    """Return the page that explains that browsers cannot join under this link's host name."""
    return _page(_UNKNOWN_NAME, link)


async def answer(folder: Path | None, path: str, link: str, request_headers: Headers) -> Response:
    """Return the response to a GET of `path` on the server whose public address is `link`."""
    if folder and (found := await asyncio.to_thread(_file, folder, path, request_headers)):
        return found
    return _page(_UNBUILT, link) if path == "/" else refusal(HTTPStatus.NOT_FOUND)


def is_outdated(folder: Path) -> bool:
    """Return True if the folder holds a browser version that was built from other source."""
    with suppress(OSError):
        page = (folder / "index.html").read_text("utf-8", "replace")
        return bool(BUILD_NAME.search(page)) and not is_built(folder)
    return False


def _page(words: str, link: str) -> Response:
    page = _PAGE.format(words=words, link=html.escape(link))
    return response(page.encode(errors="replace"), _CONTENT_TYPES[".html"])


def _file(folder: Path, path: str, request_headers: Headers) -> Response | None:
    if is_outdated(folder):
        return None
    if path.endswith("/"):
        path += "index.html"
    steps = unquote(path).split("/")
    if any(step.startswith(".") or {"\\", ":"} & set(step) for step in steps):
        return None  # it is hidden, above the folder, or on another Windows drive or machine
    try:
        file = folder.joinpath(*steps).resolve()
        if not (file.is_relative_to(folder.resolve()) and file.is_file()):
            return None
        return _whole_or_unchanged(file, request_headers)
    except (OSError, ValueError, RuntimeError):
        return None


def _whole_or_unchanged(file: Path, request_headers: Headers) -> Response:
    content_type, stat = _CONTENT_TYPES.get(file.suffix, "application/octet-stream"), file.stat()
    tag = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
    extra_headers = {"ETag": f"W/{tag}", "Vary": "Accept-Encoding"}
    if BUILD_NAME.fullmatch(file.parent.name):
        extra_headers["Cache_Control"] = "public, max-age=31536000, immutable"
    if tag in ",".join(request_headers.get_all("If-None-Match")):
        return response(b"", content_type, HTTPStatus.NOT_MODIFIED, **extra_headers)
    accepts_gzip = _GZIP.search(",".join(request_headers.get_all("Accept-Encoding")))
    if accepts_gzip and file.suffix not in _ALREADY_COMPRESSED:
        return response(
            _compressed(file, tag),
            content_type,
            HTTPStatus.OK,
            **extra_headers,
            Content_Encoding="gzip",
        )
    return response(file.read_bytes(), content_type, HTTPStatus.OK, **extra_headers)


@lru_cache(32)
def _compressed(file: Path, tag: str) -> bytes:
    return gzip.compress(file.read_bytes(), 6, mtime=0)
