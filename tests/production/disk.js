// The test's end of disk.cpp, which the build puts beside the program.
import assert from "node:assert/strict";
import { existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { binary, scratch } from "../support/decant.js";

const library = join(dirname(binary), "libwatched_disk.so");

export class Disk {
  #room = join(scratch(), "room");
  #trace = join(scratch(), "trace");

  /** Pass `env` to the program. */
  constructor(folder, { traced = false } = {}) {
    assert.ok(existsSync(library), `${library} is missing: build the tests`);
    this.env = {
      LD_PRELOAD: library,
      ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:verify_asan_link_order=0`,
      DISK_FOLDER: realpathSync(folder),
      DISK_ROOM: this.#room,
      ...(traced && { DISK_TRACE: this.#trace }),
    };
  }

  fillAfter(bytes) {
    writeFileSync(this.#room, Buffer.alloc(bytes));
  }

  free() {
    rmSync(this.#room);
  }

  *events() {
    const trace = readFileSync(this.#trace, "latin1");
    for (let at = 0; at < trace.length; ) {
      const start = trace.indexOf("\n", at) + 1;
      const [, kind, size, path] = /(\w+) (\d+) (.*)/.exec(trace.slice(at, start));
      at = start + Number(size);
      yield { kind, path, bytes: trace.slice(start, at) };
    }
  }
}
