"""Tests of the files and the page that the server gives to a browser."""

import asyncio
import gzip

import pytest
from websockets.datastructures import Headers

from remake.net.server.static_files import answer
from remake.web.site import build_name

SCRIPT, BUILD = b"let ayafuda;\n" * 100, "ayafuda-0123456789ab"


@pytest.fixture
def get(tmp_path):
    folder = tmp_path / "site"
    (folder / BUILD).mkdir(parents=True)
    for name in "index.html", ".hidden", "../secret", f"{BUILD}/main.js", f"{BUILD}/all.bin":
        (folder / name).write_bytes(SCRIPT)

    def get(path, headers=(), link="http://here/"):
        return asyncio.run(answer(folder, path, link, Headers(headers)))

    return get


@pytest.mark.parametrize(
    ("name", "accepted", "packed"),
    [
        ("main.js", "br, gzip;q=0.5", True),
        ("main.js", "gzip;q=0", False),
        ("main.js", "identity", False),
        ("all.bin", "gzip", False),
    ],
)
def test_uncompressed_files_are_gzipped_for_clients_that_accept_it(get, name, accepted, packed):
    got = get(f"/{BUILD}/{name}", {"Accept-Encoding": accepted})
    assert ("Content-Encoding" in got.headers) == packed
    assert (gzip.decompress(got.body) if packed else got.body) == SCRIPT


def test_a_build_of_another_version_is_not_served(get, tmp_path):
    site = tmp_path / "site"
    (site / "index.html").write_text(BUILD)
    assert b"ask the host to build" in get("/").body
    assert [get(path).status_code for path in ("/index.html", f"/{BUILD}/main.js")] == [404, 404]
    (site / build_name()).mkdir()
    (site / "index.html").write_text(build_name())
    assert get("/").body.decode() == build_name()


def test_versioned_files_are_cached_for_ever_and_the_page_until_it_changes(get, tmp_path):
    script, page = get(f"/{BUILD}/main.js"), get("/")
    assert script.headers["Content-Type"] == "text/javascript"
    assert "immutable" in script.headers["Cache-Control"]
    assert page.headers["Cache-Control"] == "no-cache"
    again = {"If-None-Match": page.headers["ETag"], "Accept-Encoding": "gzip"}
    assert (get("/", again).status_code, get("/", again).body) == (304, b"")
    (tmp_path / "site" / "index.html").write_bytes(b"newer")
    assert gzip.decompress(get("/", again).body) == b"newer"


@pytest.mark.parametrize(
    ("name", "kind"),
    [("manifest.webmanifest", "application/manifest+json"), ("worker.js", "text/javascript")],
)
def test_the_manifest_and_the_service_worker_are_checked_at_each_visit(get, tmp_path, name, kind):
    (tmp_path / "site" / name).write_bytes(SCRIPT)
    headers = get(f"/{name}").headers
    assert (headers["Content-Type"], headers["Cache-Control"]) == (kind, "no-cache")


@pytest.mark.parametrize(
    "path", ["/../secret", "/%2e%2e/secret", "/..%5csecret", "/.hidden", f"/{BUILD}", "/%00"]
)
def test_nothing_but_the_sites_own_files_is_served(get, path):
    assert get(path).status_code == 404


def test_a_link_out_of_the_folder_is_not_followed(get, tmp_path):
    try:
        (tmp_path / "site" / "out").symlink_to(tmp_path / "secret")
    except OSError:
        pytest.skip("this system makes no links")
    assert get("/out").status_code == 404


def test_with_no_site_the_page_says_how_to_join_and_shows_the_link_as_text(get, tmp_path):
    (tmp_path / "site" / "index.html").unlink()
    page = get("/", link="http://<b>/").body.decode()
    assert "Join a Table" in page
    assert "http://&lt;b&gt;/" in page
