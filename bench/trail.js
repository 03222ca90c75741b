// Times one visitor's turns near the 10th and near the 10,000th, in one run of `decant run`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { binary, newApp } from "../tests/support/decant.js";

const SAMPLE = 100;
const child = spawn(binary, ["run", newApp("shop")], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface(child.stdout);

/**
 * The median milliseconds of that many turns.
 * @param {number} count
 */
async function medianOf(count) {
  const times = [];
  for (let i = 0; i < count; ++i) {
    const start = performance.now();
    child.stdin.write('{"shape": "viewCart"}\n');
    const [line] = await once(replies, "line");
    if (JSON.parse(line).kind !== "answer") throw new Error(line);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

await medianOf(10);
const early = await medianOf(SAMPLE);
await medianOf(10_000 - 10 - SAMPLE);
const late = await medianOf(SAMPLE);
child.stdin.end();
console.log(`after 10 turns: ${early.toFixed(2)} ms; after 10,000: ${late.toFixed(2)} ms`);
console.log(`ratio: ${(late / early).toFixed(2)}`);
