// The conformance suite imports `globSync` from "fs", which came with Node 22, and uses it only to
// check other SDKs. With `--import`, this file lets it load on Debian's Node.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const fs = 'data:text/javascript,export * from "node:fs"; export const globSync = undefined;';

export const resolve = (name, context, next) =>
  next(name === "fs" && context.parentURL.includes("conformance/dist") ? fs : name, context);

if (isMainThread) register(import.meta.url);
