// Keeps the parts marked `data-follow` current while a crawl runs. Every page works without this.

const LEAST_PAUSE_MS = 2000;
const PAUSE_PER_WORK = 10; // a large store spends at most a tenth of its time on an open page
const PATIENCE_MS = 15000;

const control = document.getElementById("follow");

function replace(part, fresh) {
  const link = part.contains(document.activeElement) && document.activeElement.getAttribute("href");
  part.replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((other) => other.getAttribute("href") === link)?.focus({ preventScroll: true });
}

// Says whether the page is current.
async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-follow]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) {
      // The first pages have arrived in an empty store. A reader who is typing is not interrupted.
      if (response.ok && !document.activeElement.matches("input:not([type=checkbox])")) location.reload();
      return false;
    }
    if (!fresh.isEqualNode(part)) replace(part, fresh);
  }
  return true;
}

async function follow() {
  const start = performance.now();
  let pause = LEAST_PAUSE_MS;
  if (!document.hidden && (control?.querySelector("input").checked ?? true)) {
    const current = await refresh().catch(() => false); // the server may be restarting
    document.getElementById("stalled")?.toggleAttribute("hidden", current);
    if (current) pause = Math.max(pause, PAUSE_PER_WORK * (performance.now() - start));
  }
  setTimeout(follow, pause);
}

if (document.querySelector("[data-follow]")) {
  control?.removeAttribute("hidden");
  setTimeout(follow, LEAST_PAUSE_MS);
}
