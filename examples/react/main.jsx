import { JSONUIProvider, Renderer, defineRegistry, useUIStream } from "@json-render/react";
import { createRoot } from "react-dom/client";
import { catalogFrom } from "./catalog.js";
import { Send, components } from "./components.jsx";

const catalog = catalogFrom(await (await fetch("catalog.json")).json());
const { registry } = defineRegistry(catalog, { components, actions: {} });

function Conversation() {
  const { spec, send, isStreaming, error } = useUIStream({ api: "/-/stream" });
  // The hook cannot tell a cut stream from a whole one, but the last patch sets `done`.
  const failed = error || (spec && !isStreaming && !spec.state?.done);
  return (
    <Send value={(input) => send("", { ...input })}>
      <form action={(data) => send(String(data.get("text")))}>
        <input name="text" aria-label="Say what you want" required /> <button>Send</button>
      </form>
      {failed && <p role="alert">That did not get through.</p>}
      <JSONUIProvider registry={registry}>
        <Renderer spec={spec} registry={registry} loading={isStreaming} />
      </JSONUIProvider>
    </Send>
  );
}

createRoot(/** @type {HTMLElement} */ (document.getElementById("root"))).render(<Conversation />);
