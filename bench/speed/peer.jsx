// node peer.cjs DATA PROCESSES: serves pours from memory, rendered as examples/react renders them.
import cluster from "node:cluster";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { JSONUIProvider, Renderer, defineRegistry } from "@json-render/react";
import { renderToStaticMarkup } from "react-dom/server";
import { catalogFrom } from "../../examples/react/catalog.js";
import { components } from "../../examples/react/components.jsx";

const [file, processes] = process.argv.slice(2);

function serve() {
  const { catalog, pours } = JSON.parse(readFileSync(file, "utf8"));
  const { registry } = defineRegistry(catalogFrom(catalog), { components, actions: {} });
  createServer((request, response) => {
    const body = renderToStaticMarkup(
      <JSONUIProvider registry={registry}>
        <Renderer spec={pours[request.url ?? ""]} registry={registry} />
      </JSONUIProvider>,
    );
    response.setHeader("Content-Type", "text/html; charset=utf-8");
    response.end(`<!doctype html>${body}`);
  }).listen(0, "127.0.0.1");
}

if (cluster.isPrimary) {
  let starting = Number(processes);
  for (let i = 0; i < starting; ++i) cluster.fork();
  cluster.on("listening", (_, { port }) => {
    if (--starting === 0) console.log(`listening on http://127.0.0.1:${port}`);
  });
} else {
  serve();
}
