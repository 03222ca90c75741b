// What any application understands, tried on one with two or three examples a shape.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decant } from "../support/decant.js";

test("a first draft holds its conversations", () => {
  const { status, stdout, stderr } = decant(["test", "tests/cli/first-draft"]);
  assert.equal(status, 0, stdout + stderr);
});
