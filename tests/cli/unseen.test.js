// Floors on conversations that nothing was tuned on: see bench/unseen/README.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decant } from "../support/decant.js";

for (const [app, talks, leastRight, mostWrongWrites] of [
  ["archetypes/shop", "bench/unseen/shop.jsonl", 66, 2],
  ["archetypes/booking", "bench/unseen/guesthouse.jsonl", 68, 1],
  ["bench/unseen/cheese", "bench/unseen/cheese/eval/talks.jsonl", 50, 1],
  ["bench/unseen/courts", "bench/unseen/courts/eval/talks.jsonl", 50, 1],
]) {
  test(`${app} holds conversations that it has not seen`, () => {
    const flags = ["--json", "--min", `${leastRight}`];
    const { status, stdout, stderr } = decant(["eval", app, talks, ...flags]);
    assert.equal(status, 0, stdout + stderr);
    assert.ok(JSON.parse(stdout).wrongWrites.count <= mostWrongWrites, stdout);
  });
}
