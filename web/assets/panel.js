// What a page does differently while another site frames it.

const kRoot = "/-/panel/";

/** Not by touch, where a keyboard would cover what has just been opened. */
function offerToType() {
  if (!matchMedia("(pointer: fine)").matches) return;
  document.getElementById("say")?.focus({ preventScroll: true });
}

addEventListener("message", ({ source, data }) => {
  if (source === parent && data === "decant:focus") offerToType();
});
// That message may have come before this script did.
if (document.hasFocus() && document.activeElement === document.body) offerToType();

addEventListener("keydown", ({ key, defaultPrevented }) => {
  if (key === "Escape" && !defaultPrevented) parent.postMessage("decant:close", "*");
});

// The Back button stays the host page's, and what may not be framed, such as a payment, gets a tab.
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || event.defaultPrevented || link.getAttribute("href")?.startsWith("#")) return;
  if (link.origin !== location.origin || !link.pathname.startsWith(kRoot)) {
    link.target = "_blank";
  } else if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    location.replace(link.href);
  }
});

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "get") return;
  event.preventDefault();
  const url = new URL(form.action);
  url.search = "";
  for (const [name, value] of new FormData(form, submitter)) {
    if (typeof value === "string") url.searchParams.append(name, value);
  }
  location.replace(url);
});

export {};
