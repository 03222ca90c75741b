// The official conformance suite. docs/mcp.md says why its other scenarios do not apply.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launch, scratch } from "../support/decant.js";

const inBoth = [
  "tools-list",
  "tools-call-simple-text",
  "tools-call-error",
  "resources-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];
const rounds = [
  "request-state",
  "tampered-state",
  "result-type",
  "missing-input-response",
  "unsupported-methods",
  "ignore-extra-params",
  "validate-input",
];
const scenarios = {
  "2025-11-25": [...inBoth, "server-initialize", "ping", "server-session-lifecycle"],
  "2026-07-28": [
    ...inBoth,
    ...rounds.map((name) => `input-required-result-${name}`),
    "server-stateless",
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
  ],
};
const inapplicable = [
  "sep-2549-prompts-list-caching-hints",
  "sep-2575-server-rejects-undeclared-capability",
  "sep-2575-missing-capability-http-400",
];

for (const [revision, names] of Object.entries(scenarios)) {
  test(`the scenarios of ${revision} that apply pass`, async (t) => {
    const [folder, results] = [scratch(), scratch()];
    cpSync("tests/mcp/fixture", folder, { recursive: true });
    const served = await launch(folder, ["--dev", "--rate-limit", "0"]);
    t.after(() => served.stop());
    const suite = "node_modules/@modelcontextprotocol/conformance/dist/index.js";
    const flags = ["--url", `${served.url}/-/mcp`, "--requirements", revision, "-o", results];
    const node = ["--import", "./tests/mcp/with-glob.js", suite, "server", ...flags];
    await once(execFile(process.execPath, node, { maxBuffer: 1 << 26 }), "exit");

    for (const name of names) {
      const run = readdirSync(results).find((one) => one.startsWith(`server-${name}-20`));
      assert.ok(run, `${name} did not run`);
      const checks = JSON.parse(readFileSync(join(results, run, "checks.json"), "utf8"));
      const failed = checks.filter(
        ({ id, status }) => status === "FAILURE" && !inapplicable.includes(id),
      );
      assert.deepEqual(failed, [], name);
      assert.ok(
        checks.some(({ status }) => status === "SUCCESS"),
        name,
      );
    }
  });
}
