"""The real binary serving an application, and one visitor of it."""
import contextlib
import hashlib
import http.client
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DECANT = Path(os.environ.get("DECANT", ROOT / "build/release/decant"))
RELEASED = Path(os.environ.get("DECANT_RELEASED", ROOT / "build/released/build/release/decant"))


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise SystemExit(complaint)


def new_app(folder: Path, *flags: str | Path, program: Path = DECANT) -> Path:
    subprocess.run([program, "new", folder, *flags], check=True, stdout=subprocess.DEVNULL)
    return folder


def seeds(entity: str) -> list[dict[str, Any]]:
    return json.loads((ROOT / f"archetypes/shop/seed/{entity}.json").read_text())


def database(app: Path) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(app / "data/decant.db", timeout=60))


def count(app: Path, rows: str) -> int:
    with database(app) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def encoder_rate(sentences: list[str]) -> float:
    command = DECANT.with_name("speed_baselines")
    return float(subprocess.check_output(command, input="\n".join(sentences), text=True))


class Server:
    def __init__(self, url: str, pid: int) -> None:
        self.url = url
        self.pid = pid

    def cpu_seconds(self) -> float:
        """Of all its threads, in the kernel too. The number is Linux's for a process's clock."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_mb(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024 / 1e6

    def wait_until_idle(self) -> None:
        before = -1.0
        while (now := self.cpu_seconds()) - before > 0.01:
            before = now
            time.sleep(0.3)


@contextlib.contextmanager
def listening(command: list[str | Path], **variables: str) -> Iterator[Server]:
    """Runs a server that prints its URL when it is ready."""
    with tempfile.TemporaryFile("w+") as log, subprocess.Popen(
            command, text=True, stdout=subprocess.PIPE, stderr=log,
            env=os.environ | variables) as process:
        try:
            assert process.stdout
            ready = process.stdout.readline()
            if not ready:
                log.seek(0)
                raise SystemExit(f"{command[0]} did not start:\n{log.read()}")
            yield Server(ready.split()[-1], process.pid)
        finally:
            process.terminate()


def serving(app: Path, *, program: Any = DECANT,
            **variables: str) -> contextlib.AbstractContextManager[Server]:
    return listening([program, "serve", app, "--port", "0"], DECANT_RATE_LIMIT="0", **variables)


class Visitor:
    def __init__(self, server: Server) -> None:
        self.connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
        self.cookie = ""

    def send(self, path: str, body: str | None, accept: str) -> str:
        headers = {"Content-Type": "application/json", "Accept": accept, "Cookie": self.cookie}
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        self.cookie = response.getheader("Set-Cookie", self.cookie).split(";")[0]
        text = response.read().decode()
        require(response.status == 200, f"{path} gave {response.status}: {text[:300]}")
        return text

    def get(self, path: str, accept: str = "text/html") -> str:
        return self.send(path, None, accept)

    def utter(self, **body: Any) -> Any:
        return json.loads(self.send("/-/utter", json.dumps(body), "application/json"))

    def write(self, shape: str, **args: Any) -> None:
        """Proposes a write and confirms it."""
        token = self.utter(shape=shape, args=args)["pour"]["elements"][shape]["props"]["token"]
        made = self.utter(confirm=token)["pour"]["elements"][shape]
        require(made["type"] == "receipt", f"{shape} was not made: {made}")


def signed_in(server: Server, app: Path, email: str, read: str = "help") -> Visitor:
    """Made an account in the database itself, since no mail can be sent."""
    visitor = Visitor(server)
    visitor.utter(shape=read)
    digest = hashlib.sha256(visitor.cookie.split("=")[1].encode()).hexdigest()
    with database(app) as connection, connection:
        connection.execute("UPDATE visitors SET email = NULL WHERE email = ?", (email,))
        connection.execute("UPDATE visitors SET email = ? WHERE id = "
                           "(SELECT visitor FROM cookies WHERE hash = ?)", (email, digest))
    return visitor


def new_cookies(server: Server, visitors: int) -> list[str]:
    """Of visitors who have taken one turn."""
    visitor = Visitor(server)
    cookies = []
    for _ in range(visitors):
        visitor.cookie = ""
        visitor.utter(shape="help")
        cookies.append(visitor.cookie)
    return cookies
