// The script that another site includes: a launcher, and a panel that frames the application. The
// conversation is in the frame, whose origin keeps the host page from reading or pressing anything.
(() => {
  /** @typedef {"root" | "accent" | "title" | "open" | "close"} Word */
  /** @type {{ origins: string[] } & Record<Word, string>} */
  const given = JSON.parse("$given");
  const script = document.currentScript;
  if (!(script instanceof HTMLScriptElement) || document.querySelector("decant-assistant")) return;
  if (!given.origins.includes(location.origin)) {
    console.error(`Decant: add "${location.origin}" to settings.embed to show the assistant here.`);
    return;
  }
  const home = new URL(script.src).origin;

  // Lengths are in px, since the host page sets the size of a rem.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { all: initial !important; }
    :host::before, :host::after { content: none !important; }
    @media print { :host { display: none !important; } }
    [hidden] { display: none !important; }
    .launcher, .panel {
      position: fixed; right: 20px; bottom: 20px; z-index: 2147483647; direction: ltr;
      font: 600 16px/24px system-ui, sans-serif; color: white;
      background: #2b5345; box-shadow: 0 6px 28px #0004;
    }
    @supports (color: oklch(from red l c h)) {
      .launcher, .panel { background: oklch(from #${given.accent || "2b5345"} min(l, 0.48) c h); }
    }
    button { border: 0; cursor: pointer; }
    .launcher { padding: 14px 24px; border-radius: 26px; }
    .launcher:focus-visible { outline: 2px solid white; box-shadow: 0 0 0 5px black; }
    .panel {
      display: grid; grid-template: 48px minmax(0, 1fr) / minmax(0, 1fr) 48px; overflow: hidden;
      width: 420px; height: min(720px, 100dvh - 40px); border-radius: 14px;
    }
    span { padding: 12px 16px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    .panel button { font: 28px/1 system-ui, sans-serif; color: inherit; background: none; }
    .panel button:focus-visible { outline: 2px solid white; outline-offset: -8px; }
    iframe { grid-column: 1 / -1; width: 100%; height: 100%; border: 0; background: white; }
    @media (max-width: 520px), (max-height: 520px) {
      .panel { inset: 0; width: auto; height: 100dvh; border-radius: 0; }
    }`);

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
   */
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  const launcher = make("button", { className: "launcher", textContent: given.open });
  const closer = make("button", { textContent: "×", ariaLabel: given.close });
  const frame = make("iframe", { title: given.title });
  const panel = make("section", { className: "panel", ariaLabel: given.title, hidden: true });
  panel.append(make("span", { textContent: given.title }), closer, frame);
  launcher.setAttribute("aria-expanded", "false");

  function takeFocus() {
    if (panel.hidden) return;
    frame.focus();
    frame.contentWindow?.postMessage("decant:focus", home);
  }

  /** @type {HTMLElement} */
  let opener = launcher;

  /**
   * @param {HTMLElement} pressed
   * @param {string} [address] An area's or a row's. Without one, the conversation goes on.
   */
  function open(pressed, address) {
    opener = pressed;
    [panel.hidden, launcher.hidden] = [false, true];
    if (frame.src && !address) return takeFocus();
    const { pathname, search } = new URL(address || script?.dataset.at || "/", home);
    const url = home + given.root + pathname + search;
    frame.addEventListener("load", takeFocus, { once: true });
    if (frame.src) frame.contentWindow?.location.replace(url);
    else frame.src = url;
  }

  function close() {
    [panel.hidden, launcher.hidden] = [true, false];
    opener.focus();
  }

  launcher.addEventListener("click", () => open(launcher));
  closer.addEventListener("click", close);
  panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data === "decant:close") close();
  });
  document.addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("[data-decant]");
    if (!(pressed instanceof HTMLElement)) return;
    event.preventDefault();
    open(pressed, pressed.dataset.decant);
  });

  const host = document.createElement("decant-assistant");
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(launcher, panel);
  if (document.body) document.body.append(host);
  else addEventListener("DOMContentLoaded", () => document.body.append(host));
})();
