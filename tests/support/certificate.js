// A self-signed certificate, for a test's own TLS server.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./decant.js";

/** Its folder holds the same as fullchain.pem and privkey.pem. */
export function certificateFor(host) {
  const folder = scratch();
  const request = `req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=${host}
    -addext subjectAltName=DNS:${host} -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", request.split(/\s+/), { cwd: folder, stdio: "pipe" });
  const read = (name) => readFileSync(join(folder, name));
  return { folder, cert: read("fullchain.pem"), key: read("privkey.pem") };
}
