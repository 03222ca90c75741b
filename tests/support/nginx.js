// A real nginx on loopback, for as long as a test.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { eventually, scratch } from "./decant.js";

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `site` is the inside of the `http` block, and listens on `port`. */
export async function startNginx(t, site, port) {
  const folder = scratch();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.map((use) => `${use}_temp_path t;`).join(" ")} ${site} }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "error.log", "-p", folder, "-c", "nginx.conf"], { env });
  t.after(() => nginx.kill());
  await eventually(async () => {
    const probe = connect(port, "127.0.0.1");
    await once(probe, "connect");
    probe.destroy();
  });
}
