// The page works without this script. With it, a turn streams into the page that is there, and
// Back and Forward step through the conversation. All HTML comes from the server.

/**
 * What a history entry holds.
 * @typedef {object} Stop
 * @property {string} after A turn, or the path of an address.
 * @property {number} scroll
 */

/** @typedef {{ pour?: string, page?: string, error?: { message: string } }} Line */

/** @typedef {[string, FormDataEntryValue][]} Fields */

/** A refusal that the server has put into words for the visitor. */
class Refusal extends Error {}

const byId = (/** @type {string} */ id) => document.getElementById(id);
const parse = (/** @type {string} */ html) => new DOMParser().parseFromString(html, "text/html");
const onScreen = () => document.body.dataset.after ?? "/";
const byTouch = () => matchMedia("(pointer: coarse)").matches;
/** What this language's addresses start with, such as "/es". */
const root = () => byId("composer")?.getAttribute("action")?.replace("/-/utter", "") ?? "";

const inPanel = window !== parent;

const isAddress = (/** @type {string} */ after) => after.startsWith("/");

// Changing only what differs

/**
 * The value that the server gave a control, whatever has been typed over it.
 * @param {Element} node
 */
function given(node) {
  if (node instanceof HTMLSelectElement) {
    return node.querySelector("[selected]")?.getAttribute("value") ?? "";
  }
  if (node instanceof HTMLInputElement && ["radio", "checkbox"].includes(node.type)) {
    return node.defaultChecked;
  }
  return "defaultValue" in node ? node.defaultValue : null;
}

/**
 * @param {Node} node
 * @param {string} name
 */
const attribute = (node, name) => (node instanceof Element ? node.getAttribute(name) : null);

/**
 * @param {Node} a
 * @param {Node} b
 */
const alike = (a, b) =>
  a.nodeName === b.nodeName &&
  ["id", "src"].every((key) => attribute(a, key) === attribute(b, key));

/**
 * Makes `old` look like `fresh`. What is being typed stays, unless the server changed that field.
 * @param {Node} old
 * @param {Node} fresh
 * @param {boolean} unsent The server has not seen what is typed, so that stays in any case.
 */
function morph(old, fresh, unsent = false) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") || old.isEqualNode(fresh)) return;
  const [before, now] = [given(old), given(fresh)];
  const typed = typeof before === "string" && "value" in old && old.value !== before;
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh, unsent);
  if (before === now || (unsent && typed)) return;
  Object.assign(old, typeof now === "boolean" ? { checked: now } : { value: now });
}

/**
 * Never moves a node, since that would take the focus from it.
 * @param {Element} old
 * @param {Element} fresh
 * @param {boolean} unsent
 */
function morphChildren(old, fresh, unsent) {
  const left = [...old.childNodes];
  for (const child of [...fresh.childNodes]) {
    const candidates = attribute(child, "id") ? left : left.slice(0, 1);
    const index = candidates.findIndex((node) => alike(node, child));
    if (index < 0) {
      old.insertBefore(child, left[0] ?? null);
      continue;
    }
    for (const skipped of left.splice(0, index)) skipped.remove();
    morph(left.splice(0, 1)[0], child, unsent);
  }
  for (const node of left) node.remove();
}

/** @param {string} html */
function showPage(html, unsent = false) {
  const page = parse(html);
  const before = account();
  document.title = page.title;
  morph(document.body, page.body, unsent);
  if (account() !== before) tabs.postMessage(account());
  listen();
  awaitParts();
}

// What is typed into a form and not yet sent

/**
 * A browser that blocks third-party cookies gives a frame no storage, and then it lasts one page.
 * @returns {{ typed?: string }}
 */
function tabsStorage() {
  try {
    return /** @type {{}} */ (sessionStorage);
  } catch {
    return {};
  }
}

const storage = tabsStorage();
/** @returns {{ after: string, fields: string } | null} */
const typedFields = () => JSON.parse(storage.typed ?? "null");
const forgetTyped = () => delete storage.typed;

/**
 * Keeps it through a reload or a link, until the next turn takes it to the server.
 * @param {HTMLFormElement} form
 */
function rememberTyped(form) {
  if (form.querySelector("[autocomplete=one-time-code]")) return;
  const fields = new URLSearchParams();
  for (const [name, value] of new FormData(form)) {
    if (typeof value !== "string") continue;
    if (name === "shape" || name.startsWith("args.")) fields.append(name, value);
  }
  storage.typed = JSON.stringify({ after: onScreen(), fields: String(fields) });
}

function restoreTyped() {
  const typed = typedFields();
  if (typed?.after !== onScreen()) return;
  const fields = new URLSearchParams(typed.fields);
  for (const control of document.querySelectorAll('[data-draft] [name^="args."]')) {
    if (control.matches("[type=file], [type=hidden]")) continue;
    const values = fields.getAll(control.getAttribute("name") ?? "");
    const ticks = control instanceof HTMLInputElement && typeof given(control) === "boolean";
    const kept = ticks ? { checked: values.includes(control.value) } : { value: values[0] ?? "" };
    Object.assign(control, kept);
  }
}

// Signing out

const account = () => document.body.dataset.account ?? "";
const tabs = new BroadcastChannel("decant");

/** What an account was shown must not stay on screen once the browser has left it. */
function leaveAccount() {
  forgetTyped();
  document.body.replaceChildren();
  location.replace(`${root()}/`);
}

tabs.addEventListener("message", ({ data }) => {
  if (account() && data !== account()) leaveAccount();
});

// Telling the visitor

function toast(text = "") {
  byId("toast")?.replaceChildren(...(text ? [text] : []));
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
const texts = (root, selector) =>
  [...root.querySelectorAll(selector)].map((node) => node.textContent?.trim() ?? "");

/** Each part in a few words: what it says, or else the first of what it shows and its last fact. */
function gists() {
  return [...document.querySelectorAll("[data-part]")].map((part) => {
    const said = texts(part, "[data-announce]");
    const shown = [
      ...texts(part, ".title").slice(0, 3),
      ...texts(part, ".facts > :last-child > *"),
    ];
    return [...texts(part, "h2"), ...(said.length ? said : shown)].join(", ");
  });
}

/** @param {string[]} heard The gists that need no repeating. */
function announce(heard) {
  const news = gists().filter((gist) => gist && !heard.includes(gist));
  const phrase = heard.length ? [] : texts(document, "#phrase");
  byId("announcer")?.replaceChildren([...phrase, ...news].join(". "));
}

/** Someone at a keyboard who typed a sentence goes on typing. Others go to what needs them next. */
function land() {
  const wanted = document.querySelector("#pour [autofocus]") ?? byId("phrase");
  const typing = document.activeElement === byId("say") && !byTouch();
  scrollTo(0, 0);
  if (!(wanted instanceof HTMLElement)) return;
  if (!typing) wanted.focus({ preventScroll: true });
  if (wanted !== byId("phrase")) wanted.scrollIntoView({ block: "nearest" });
}

// Talking to the server

/**
 * @param {Response} response
 * @returns {AsyncGenerator<Line>}
 */
async function* linesOf(response) {
  if (!response.ok || !response.body) {
    yield await response.json();
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/**
 * Only a form with a file in it goes as multipart.
 * @param {Fields} fields
 */
function encoded(fields) {
  const multipart = new FormData();
  const plain = new URLSearchParams();
  for (const [name, value] of fields) {
    multipart.append(name, value);
    if (typeof value === "string") plain.append(name, value);
  }
  return [...plain].length < fields.length ? multipart : plain;
}

/**
 * Takes a turn, and gives its page.
 * @param {Fields} fields
 * @param {(pour: string) => void} [early]
 */
async function post(fields, early) {
  const body = encoded(fields);
  body.set("after", onScreen());
  const headers = { accept: "application/vnd.decant.page+ndjson" };
  const response = await fetch(`${root()}/-/stream`, { method: "POST", headers, body });
  for await (const line of linesOf(response)) {
    if (line.error) throw new Refusal(line.error.message);
    if (line.page) return line.page;
    if (line.pour) early?.(line.pour);
  }
  throw new Error("the stream was cut short");
}

/**
 * With a cookie, `/` would resume the conversation instead.
 * @param {string} address
 */
async function look(address) {
  const credentials = address === `${root()}/` ? "omit" : "same-origin";
  const response = await fetch(address, { credentials, headers: { accept: "text/html" } });
  if (!response.headers.get("content-type")?.startsWith("text/html")) throw new Error("no page");
  return response.text();
}

/** @param {string} after */
const revisit = (after) => (isAddress(after) ? look(root() + after) : post([["rewind", after]]));

let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs one thing at a time, so that each follows from the page that the last one left.
 * @param {() => Promise<void>} work
 * @param {() => void} [undo]
 */
function enqueue(work, undo) {
  document.documentElement.dataset.busy = String(++waiting);
  queue = queue
    .then(() => toast())
    .then(work)
    .catch((/** @type {Error} */ error) => {
      toast(error instanceof Refusal ? error.message : (byId("toast")?.dataset.offline ?? ""));
      undo?.();
    })
    .finally(() => {
      if (--waiting === 0) delete document.documentElement.dataset.busy;
    });
}

// The history

/** @returns {Stop | null} */
const currentStop = () => history.state;

function markStop() {
  history.replaceState({ after: onScreen(), scroll: scrollY }, "");
}

/**
 * Shows a page as a new step.
 * @param {string} html
 */
function advance(html) {
  showPage(html);
  const step = inPanel || currentStop()?.after === onScreen() ? "replaceState" : "pushState";
  history[step]({ after: onScreen(), scroll: 0 }, "", document.body.dataset.address);
  announce([]);
  land();
}

/** @param {Fields} body */
async function takeTurn(body) {
  markStop();
  const typed = typedFields();
  if (typed && !body.some(([name]) => name.startsWith("args."))) {
    body.push(["unsent", typed.fields]);
  }
  const page = await post(body, (pour) => {
    const [old, fresh] = [byId("pour"), parse(pour).getElementById("pour")];
    if (old && !old.hasAttribute("data-pouring")) scrollTo(0, 0);
    if (old && fresh) morph(old, fresh);
  });
  forgetTyped();
  advance(page);
  for (const form of document.querySelectorAll("form")) if (form.matches(".bulk")) form.reset();
  for (const all of document.querySelectorAll("[data-all]")) Object.assign(all, { checked: false });
  for (const box of document.querySelectorAll('[name^="find."]')) Object.assign(box, { value: "" });
}

/**
 * Changes one answer of the open form, where the visitor is.
 * @param {Fields} body
 */
async function edit(body) {
  const heard = gists();
  const confirmation = () => document.querySelector('[data-type="confirm-write"]');
  const confirming = confirmation();
  showPage(await post(body), true);
  const form = document.querySelector("[data-draft]");
  if (form instanceof HTMLFormElement && typedFields()) rememberTyped(form);
  if (!confirming && byTouch()) confirmation()?.scrollIntoView({ block: "nearest" });
  markStop();
  announce(heard);
  if (document.activeElement === document.body) land();
}

/** Shows what the current history entry stands for. */
async function restore() {
  const stop = currentStop();
  if (!stop || stop.after === onScreen()) return markStop();
  const html = await revisit(stop.after).catch((error) => {
    // The turn was erased, or belongs to someone who has signed out.
    if (error instanceof Refusal) return look(location.pathname + location.search);
    throw error;
  });
  if (currentStop()?.after !== stop.after) return;
  showPage(html);
  for (const form of document.querySelectorAll("form")) if ("draft" in form.dataset) form.reset();
  restoreTyped();
  byId("phrase")?.focus({ preventScroll: true });
  scrollTo(0, stop.scroll);
  markStop();
  announce([]);
}

let nextLook = 0;

/** A part that is still pending in a whole page waits for something outside: look again soon. */
function awaitParts() {
  clearTimeout(nextLook);
  if (!document.querySelector("[data-type=pending]")) return;
  const after = onScreen();
  const lookAgain = async () => {
    if (after !== onScreen()) return;
    const heard = gists();
    nextLook = window.setTimeout(awaitParts, 5000);
    showPage(await revisit(after), true);
    announce(heard);
  };
  nextLook = window.setTimeout(() => enqueue(lookAgain), 1000);
}

// Notifications

/** @type {EventSource | undefined} */
let events;
/** The turns of the notifications so far, since each new connection repeats those that wait. */
const told = new Set();

/** Only the tab in view listens, since a browser allows a site few connections. */
function listen() {
  if (document.hidden || !byId("rail")) events?.close();
  else if (!events || events.readyState === EventSource.CLOSED) {
    events = new EventSource(`${root()}/-/events`);
    const listener = account();
    events.addEventListener("signed_out", () =>
      enqueue(async () => (listener && listener === account() ? leaveAccount() : undefined)),
    );
    events.addEventListener("notification", (event) => {
      const { turn, pour } = JSON.parse(event.data);
      const { props, children } = pour.elements.pour;
      if (!told.has(turn) && !byId(`news-${turn}`)) {
        toast(pour.elements[children[0]].props.text ?? props.phrase);
      }
      told.add(turn);
    });
  }
}

// What the visitor does

let lastSent = "";

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement)) return;
  if (form.getAttribute("action") !== `${root()}/-/utter`) return;
  event.preventDefault();
  const sets = submitter?.getAttribute("name") === "args";
  const body = [...new FormData(form, submitter)].filter(([name, value]) => {
    if (name === "text") return !(submitter?.hasAttribute("name") && "draft" in form.dataset);
    // A file has gone by itself, when it was chosen.
    return typeof value === "string" && !(sets && name.startsWith("args."));
  });
  if (waiting > 0 && JSON.stringify(body) === lastSent) return;
  lastSent = JSON.stringify(body);
  clearTimeout(nextSearch);

  const box = form.elements.namedItem("say");
  const says = body.some(([name]) => name === "text");
  const typed = box instanceof HTMLInputElement && says ? box.value : "";
  if (typed) Object.assign(box ?? {}, { value: "" });
  // The form does not go on past a refusal of its file that could not be seen yet.
  const early = uploads > 0 && "draft" in form.dataset;
  const goOn = async () => {
    const refusal = document.querySelector("[type=file] ~ .error")?.textContent;
    if (early && refusal) return;
    await (sets ? edit(body) : takeTurn(body));
    if (refusal && document.querySelector("[data-draft]")) toast(refusal);
  };
  enqueue(goOn, () => box instanceof HTMLInputElement && (box.value ||= typed));
});

/**
 * One field of a form by itself.
 * @param {HTMLFormElement} form
 * @param {string[]} names Those of its controls.
 * @returns {Fields}
 */
const alone = (form, ...names) =>
  [...new FormData(form)].filter(([name]) => name === "shape" || names.includes(name));

let nextSearch = 0;
let uploads = 0;

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element ? target.closest("[data-draft]") : null;
  if (!(form instanceof HTMLFormElement)) return;
  rememberTyped(form);
  if (!(target instanceof HTMLInputElement && target.matches('[data-live] [name^="find."]')))
    return;
  clearTimeout(nextSearch);
  const held = `${target.name.replace("find.", "args.")}[]`;
  const search = () => enqueue(() => edit(alone(form, target.name, held)));
  if (target.value.trim().length > 1) nextSearch = window.setTimeout(search, 400);
});

/**
 * Sends the files that were chosen, which the form then shows as held.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement} control
 */
function upload(form, control) {
  // One byte past the limit is enough for the server to refuse it, by name.
  const most = Number(control.dataset.most) + 1;
  /** @type {Fields} */
  const body = alone(form, control.name).map(([name, value]) => [
    name,
    typeof value === "string" ? value : new File([value.slice(0, most)], value.name),
  ]);
  if (!control.files?.length) return;
  control.value = "";
  uploads++;
  enqueue(async () => {
    await edit(body).finally(() => uploads--);
  });
}

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
  const { form } = target;
  if (target instanceof HTMLInputElement && target.dataset.all) {
    for (const tick of document.querySelectorAll(`input[form="${target.dataset.all}"]`)) {
      Object.assign(tick, { checked: target.checked });
    }
  }
  if (!form) return;
  if (target instanceof HTMLInputElement && target.type === "file") return upload(form, target);
  // A row that is chosen from those found ends the search.
  const box = target.closest(".found")?.parentElement?.querySelector('[name^="find."]');
  if (box) Object.assign(box, { value: "" });
  if (!target.matches("[data-live] :is(select, [type=radio])")) return;
  const body = alone(form, target.name);
  enqueue(() => edit(body));
});

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element)) return;
  if (event.target === byId("toast")) toast();
  // By the second half of a double click, the button underneath may be a confirmation's.
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
});

// A thumbnail slides its picture into view, and is no step in the conversation.
document.addEventListener("click", (event) => {
  const thumb = event.target instanceof Element ? event.target.closest(".thumbs a") : null;
  const picture = byId(thumb?.getAttribute("href")?.slice(1) ?? "");
  if (!picture?.parentElement) return;
  event.preventDefault();
  picture.parentElement.scrollLeft = picture.offsetLeft - picture.parentElement.offsetLeft;
});

// An address's query holds only the controls that were filled in.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!(target instanceof HTMLFormElement) || target.method !== "get") return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
});

// A turn borrows its area's URL, and a browser would drop the turn for a link to that same URL.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link && waiting === 0) markStop();
  const plain = !event.ctrlKey && !event.metaKey && !event.shiftKey;
  if (plain && link?.href === location.href && !link.hash && link.pathname !== `${root()}/`) {
    event.preventDefault();
    enqueue(async () => advance(await look(link.pathname + link.search)));
  }
});

document.addEventListener("visibilitychange", listen);
addEventListener("popstate", () => enqueue(restore));

const [arrival] = performance.getEntriesByType("navigation");
const returning = arrival instanceof PerformanceNavigationTiming && arrival.type !== "navigate";
if (returning && !isAddress(currentStop()?.after ?? "/")) enqueue(restore);
else markStop();
if (inPanel) import("./panel.js");
restoreTyped();
listen();
awaitParts();
