"""The memory of a shop that has been at work, with many event streams open."""
import contextlib
import itertools
import resource
import socket
from collections.abc import Iterator
from pathlib import Path

from load import VISITORS, Step, run_load, utter
from rows import Row, shown
from sentences import shop_sentences
from server import new_app, new_cookies, require, seeds, serving

STREAMS = 5000


def open_stream(url: str, cookie: str) -> socket.socket:
    host, port = url.removeprefix("http://").split(":")
    stream = socket.create_connection((host, int(port)), timeout=30)
    stream.sendall(f"GET /-/events HTTP/1.1\r\nHost: {host}\r\nCookie: {cookie}\r\n\r\n".encode())
    require(b"text/event-stream" in stream.recv(4096), "an event stream was refused")
    stream.setblocking(False)
    return stream


def is_open(stream: socket.socket) -> bool:
    try:
        while stream.recv(4096):
            pass
    except BlockingIOError:
        return True
    return False


def measure(folder: Path) -> Iterator[Row]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with serving(new_app(folder / "streams")) as server, contextlib.ExitStack() as held:
        cookies = new_cookies(server, STREAMS)
        sentences = shop_sentences()
        pages = [Step("", f"/product/{each['slug']}", "", "</html>") for each in seeds("product")]
        run_load(server.url, [
            [utter(cookie, {"text": text}, "") for text, _ in itertools.islice(sentences, 16)]
            + pages for cookie in cookies[:VISITORS]]).rate()
        before = server.resident_mb()
        streams = [held.enter_context(open_stream(server.url, cookie)) for cookie in cookies]
        server.wait_until_idle()
        after = server.resident_mb()
        require(all(map(is_open, streams)), "an event stream was closed")
    yield Row(f"{STREAMS:,} idle event streams", f"{shown(after)} MB resident",
              f"with none: {shown(before)}", after / before, most=1.26)
