// The server is killed again and again while people buy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { binary, launch } from "../support/decant.js";
import { audit, candleShop, crowd, receiptsOf, serving, UNCAPPED } from "./buying.js";

const KILLS = Number(process.env.KILLS ?? 200);

/** Park and Miller's generator. Each call gives a whole number below its bound. */
function seeded(state) {
  return (bound) => (state = (state * 48271) % 0x7fffffff) % bound;
}

/** Counting replies, and not time, keeps each kill under load on a machine of any speed. */
async function killUnderLoad(server, buyers, replies, microseconds) {
  let ended;
  const countDown = () => {
    if (--replies !== 0) return;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, microseconds / 1000);
    ended = server.stop("SIGKILL");
  };
  try {
    const errors = await Promise.all(buyers.map((buyer) => buyer.persist(server.url, countDown)));
    assert.ok(ended, `the server failed by itself:\n${server.output()}`);
    assert.deepEqual(errors.filter((error) => error.response), []);
  } finally {
    await server.stop("SIGKILL");
  }
}

async function killWhileRecovering(app, milliseconds) {
  const server = spawn(binary, ["serve", app, "--port", "0", "--dev"], { stdio: "ignore" });
  const ended = once(server, "exit");
  await sleep(milliseconds);
  server.kill("SIGKILL");
  await ended;
}

test(`${KILLS} kills under buying load lose no acknowledged order, and double none`, async (t) => {
  const random = seeded(20_240_229);
  const app = candleShop();
  const buyers = crowd(6);
  for (let kill = 1; kill <= KILLS; kill++) {
    await killUnderLoad(await launch(app, UNCAPPED), buyers, 1 + random(16), random(4000));
    if (kill % 10 === 0) await killWhileRecovering(app, random(100));
  }
  const { url } = await serving(t, app, UNCAPPED);
  await Promise.all(buyers.map((buyer) => buyer.buy(url)));

  const receipts = receiptsOf(buyers);
  const inDoubt = buyers.reduce((sum, buyer) => sum + buyer.inDoubt, 0);
  t.diagnostic(`${receipts.size} orders; ${inDoubt} confirmations were cut off and sent again`);
  assert.deepEqual(audit(app), receipts);
  assert.ok(receipts.size > KILLS && inDoubt > KILLS / 2, "the kills missed the buying");
});
