"""What the back office costs at 100,000 rows."""
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rows import Row, growth
from server import DECANT, ROOT, require, serving, signed_in

OWNER = "boss@example.com"
SYLLABLES = "an bo cy di el fa gu ho ik jo ka lu mi no pe ra si tu vi wa".split()
WORK: dict[str, dict[str, Any]] = {
    "a table": {"shape": "listPatient"},
    "sorted by name": {"shape": "listPatient", "args": {"order": "name"}},
    "searched": {"shape": "listPatient", "args": {"text": "ann lee"}},
    "a reference is looked up": {"shape": "addAppointment",
                                 "args": {"patient": {"find": "ann lee"}}},
    "an edit in words": {"text": "change the phone of Ann Lee to 555 0100"},
}


def times_at(folder: Path, rows: int) -> dict[str, float]:
    app = Path(shutil.copytree(ROOT / "tests/support/clinic", folder / f"clinic-{rows}"))
    dice = random.Random(1)
    names = ("".join(dice.choices(SYLLABLES, k=3)).title() for _ in range(2 * rows))
    sheet = "".join(f"p{row},{next(names)} {next(names)},ito\n" for row in range(rows))
    (app / "patients.csv").write_text("id,name,doctor\n" + sheet)
    subprocess.run([DECANT, "import", app, "patient", app / "patients.csv"], check=True,
                   capture_output=True)
    with serving(app, DECANT_STAFF=OWNER) as server:
        server.wait_until_idle()
        owner = signed_in(server, app, OWNER, "hours")

        def milliseconds(body: dict[str, Any], turn: int) -> float:
            # So that nothing comes from the cache.
            owner.write("editPatient", id="bo", phone=str(dice.random() + turn))
            began = time.perf_counter()
            reply = owner.utter(**body)
            took = time.perf_counter() - began
            require(reply["shape"] == body.get("shape", "editPatient"), f"{body} gave {reply}")
            owner.utter(cancel=True)
            return 1000 * took

        return {name: statistics.median(milliseconds(body, turn) for turn in range(9))
                for name, body in WORK.items()}


def measure(folder: Path) -> Iterator[Row]:
    few, many = times_at(folder, 1000), times_at(folder, 100_000)
    for name in WORK:
        yield growth(f"100,000 managed rows to 1,000: {name}", few[name], many[name], "ms", 100)
