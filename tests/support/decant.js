// The real binary, as its users run it, and a visitor who speaks JSON to it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const binary = resolve(process.env.DECANT ?? "build/release/decant");

const scratchRoot = mkdtempSync(join(tmpdir(), "decant-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new, empty folder that lasts as long as this process. */
export const scratch = () => mkdtempSync(join(scratchRoot, "app-"));

/** Runs a command to its end. */
export function decant(args, { input = "", env = {} } = {}) {
  const options = { input, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync(binary, args, options);
}

/** Makes an application, and gives its folder. */
export function newApp(archetype) {
  const folder = scratch();
  assert.equal(decant(["new", folder, "--archetype", archetype]).status, 0);
  return folder;
}

export function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  assert.ok(text.includes(from), `${file} has no ${from}`);
  writeFileSync(file, text.replaceAll(from, to));
}

/** Tries until the check passes, since jobs run in their own time. */
export async function eventually(check) {
  for (const end = Date.now() + 60_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Starts `decant serve` on a free port. `stop` gives its exit code. */
export async function launch(folder, flags = ["--dev"], env = {}, program = binary) {
  const options = { env: { ...process.env, ...env } };
  const server = spawn(program, ["serve", folder, "--port", "0", ...flags], options);
  const ended = once(server, "exit");
  let output = "";
  const url = await new Promise((listening, failed) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (bytes) => {
        const found = /listening on (\S+)\n/.exec((output += bytes));
        if (found) listening(found[1]);
      });
    }
    ended.then(() => failed(new Error(`decant did not start:\n${output}`)), failed);
  });
  const stop = async (signal = "SIGTERM") => (server.kill(signal), (await ended)[0]);
  return { url, folder, pid: server.pid, output: () => output, stop };
}

/** One browser's cookie. */
export class Visitor {
  cookie = "";

  constructor(url) {
    this.url = url;
  }

  async utter(body) {
    const headers = { "content-type": "application/json", cookie: this.cookie };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.url}/-/utter`, request);
    this.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.cookie;
    const reply = await response.json();
    assert.equal(response.status, 200, JSON.stringify(reply));
    return reply;
  }

  /** Gives the pour's elements. */
  async ask(shape, args = {}) {
    return (await this.utter({ shape, args })).pour.elements;
  }

  /** Proposes a write and confirms it. Gives the elements of its receipt's pour. */
  async write(shape, args) {
    const proposed = await this.ask(shape, args);
    assert.equal(proposed[shape]?.type, "confirm-write", JSON.stringify(proposed));
    const { elements } = (await this.utter({ confirm: proposed[shape].props.token })).pour;
    assert.equal(elements[shape].type, "receipt", JSON.stringify(elements));
    return elements;
  }

  /** `mail` gives all the mail so far, as text. */
  async signIn(email, mail) {
    const earlier = mail().length;
    await this.ask("signIn", { email });
    const text = await eventually(() => /code is (\d{6})/.exec(mail().slice(earlier))[1]);
    await this.utter({ text });
    return this;
  }
}
