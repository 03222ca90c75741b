// The clinic in this folder, and the files that its staff upload.
import { cpSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { scratch, Visitor } from "./decant.js";

export const owners = { DECANT_STAFF: "boss@example.com" };

export function newClinic() {
  const folder = scratch();
  cpSync("tests/support/clinic", folder, { recursive: true });
  return folder;
}

export const signedIn = (node, name) =>
  new Visitor(node.url).signIn(`${name}@example.com`, node.output);

function crc(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}

function word(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

/** A grey square. */
export function png(side) {
  const chunk = (name, data) => {
    const named = Buffer.concat([Buffer.from(name), data]);
    return Buffer.concat([word(data.length), named, word(crc(named))]);
  };
  const pixels = Buffer.alloc((side + 1) * side, 128);
  for (let row = 0; row < side; row++) pixels[row * (side + 1)] = 0;
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([word(side), word(side), Buffer.from([8, 0, 0, 0, 0])])),
    chunk("IDAT", deflateSync(pixels)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

/** Posts a form whose arguments may be Files. Gives the reply. */
export async function post(visitor, shape, args) {
  const body = new FormData();
  body.set("shape", shape);
  for (const [name, value] of Object.entries(args)) body.set(`args.${name}`, value);
  const headers = { cookie: visitor.cookie, accept: "application/json" };
  return (await fetch(`${visitor.url}/-/utter`, { method: "POST", headers, body })).json();
}

/** Posts such a form and confirms it. Gives its arguments, where each file is an address. */
export async function upload(visitor, shape, args) {
  const proposed = await post(visitor, shape, args);
  await visitor.utter({ confirm: proposed.pour.elements[shape].props.token });
  return proposed.args;
}

export const get = (visitor, path) =>
  fetch(visitor.url + path, { headers: { cookie: visitor.cookie } });
