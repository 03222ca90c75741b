// A real nginx on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { eventually, scratch } from "./decant.js";

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** `site` is the inside of the `http` block, and listens on `port`. Gives the process. */
export async function startNginx(site, port) {
  const folder = scratch();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.map((use) => `${use}_temp_path t;`).join(" ")} ${site} }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-e", "error.log", "-p", folder, "-c", "nginx.conf"], { env });
  await eventually(async () => {
    const probe = connect(port, "127.0.0.1");
    await once(probe, "connect");
    probe.destroy();
  });
  return nginx;
}
