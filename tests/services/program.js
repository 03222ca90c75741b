// Another project's server, on loopback for the length of a test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually } from "../support/decant.js";

/** A loopback address and port that nothing listens on. */
export async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `127.0.0.1:${port}`;
}

/** Starts it and waits until `url` answers. Gives a function that stops it. */
export async function startProgram(name, args, url) {
  const program = spawn(name, args, { stdio: ["ignore", "ignore", "inherit"] });
  await once(program, "spawn");
  const stop = () => void program.kill();
  process.on("exit", stop);
  await eventually(() => fetch(url));
  return stop;
}
