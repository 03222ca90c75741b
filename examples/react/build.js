// node examples/react/build.js APP: bundles the page into APP/static/react/.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const [application] = process.argv.slice(2);
if (!application) {
  console.error("usage: node examples/react/build.js APP");
  process.exit(2);
}
const outdir = join(application, "static/react");
buildSync({
  entryPoints: ["main.jsx", "index.html", "style.css"].map((name) =>
    fileURLToPath(new URL(name, import.meta.url)),
  ),
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  format: "esm",
  jsx: "automatic",
  outdir,
});
const printed = execFileSync(process.env.DECANT ?? "build/release/decant", ["catalog"]);
writeFileSync(join(outdir, "catalog.json"), printed);
