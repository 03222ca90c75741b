// Floors on conversations that nothing was tuned on: see bench/unseen/README.md.
// Each leaves room for a few turns that another processor's kernel rounds the other way.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decant, scratch } from "../support/decant.js";

function holds(app, talks, leastRight, mostWrongWrites) {
  const flags = ["--json", "--min", `${leastRight}`];
  const { status, stdout, stderr } = decant(["eval", app, talks, ...flags]);
  assert.equal(status, 0, stdout + stderr);
  assert.ok(JSON.parse(stdout).wrongWrites.count <= mostWrongWrites, stdout);
}

for (const [app, talks, leastRight, mostWrongWrites] of [
  ["archetypes/shop", "bench/unseen/shop.jsonl", 89, 6],
  ["archetypes/shop", "bench/unseen/staff.jsonl", 72, 16],
  ["archetypes/booking", "bench/unseen/guesthouse.jsonl", 84, 7],
  ["bench/unseen/books", "bench/unseen/books/eval/talks.jsonl", 72, 8],
  ["bench/unseen/groomer", "bench/unseen/groomer/eval/talks.jsonl", 70, 8],
]) {
  test(`${app} holds conversations that it has not seen`, () => {
    holds(app, talks, leastRight, mostWrongWrites);
  });
}

for (const [language, leastRight, mostWrongWrites] of [
  ["es", 82, 2],
  ["de", 81, 2],
  ["fr", 81, 3],
]) {
  test(`the shop holds conversations in ${language} that it has not seen`, () => {
    const app = scratch();
    assert.equal(decant(["new", app, "--languages", "es,de,fr"]).status, 0);
    holds(app, `bench/unseen/shop.${language}.jsonl`, leastRight, mostWrongWrites);
  });
}
