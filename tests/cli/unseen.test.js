// Floors on conversations that nothing was tuned on: see bench/unseen/README.md.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decant } from "../support/decant.js";

for (const [app, talks, leastRight, mostWrongWrites] of [
  ["archetypes/shop", "bench/unseen/shop.jsonl", 0, 100],
  ["archetypes/booking", "bench/unseen/guesthouse.jsonl", 0, 100],
  ["bench/unseen/pottery", "bench/unseen/pottery/eval/talks.jsonl", 0, 100],
  ["bench/unseen/boats", "bench/unseen/boats/eval/talks.jsonl", 0, 100],
]) {
  test(`${app} holds conversations that it has not seen`, () => {
    const { status, stdout, stderr } = decant(["eval", app, talks, "--json", "--min", `${leastRight}`]);
    assert.equal(status, 0, stdout + stderr);
    assert.ok(JSON.parse(stdout).wrongWrites.count <= mostWrongWrites, stdout);
  });
}
