"""Runs fit_features, and keeps its answers, which take far longer than the fitting."""

import hashlib
import io
import json
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

Json = dict[str, Any]


@dataclass
class Features:
    program: Path
    work: Path

    def run(self, arguments: list[str], lines: list[Json]) -> Iterator[tuple[Json, np.ndarray]]:
        given = "".join(json.dumps(line) + "\n" for line in lines).encode()
        kept = self.work / hashlib.sha256(repr(arguments).encode() + given).hexdigest()[:16]
        if not kept.exists():
            command = [str(self.program), *arguments]
            kept.write_bytes(
                subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout)
        stream = io.BytesIO(kept.read_bytes())
        while line := stream.readline():
            about = json.loads(line)
            yield about, np.frombuffer(stream.read(4 * about["floats"]), dtype="<f4")

    def signature(self) -> list[float]:
        return [round(float(weight), 4) for weight in next(self.run([], []))[1]]

    def sentences(self, texts: list[str]) -> list[tuple[np.ndarray, list[list[int]], np.ndarray]]:
        """For each text: its features, the bytes of its joints, and theirs."""
        answers = list(self.run([], [{"text": text} for text in texts]))[1:]
        return [(own, about["joints"], joints)
                for (_, own), (about, joints) in zip(answers[::2], answers[1::2])]
