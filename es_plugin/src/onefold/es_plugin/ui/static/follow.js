// Keeps the parts marked `data-follow` current while a crawl runs. Every page works without this.

const LEAST_PAUSE_MS = 2000;
const PAUSE_PER_WORK = 10; // a large store spends at most a tenth of its time on an open page

const control = document.getElementById("follow");

async function refresh() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of document.querySelectorAll("[data-follow]")) {
    const fresh = page.getElementById(part.id);
    if (!fresh) {
      // The first pages have arrived in an empty store. A reader who is typing is not interrupted.
      if (response.ok && !document.activeElement.matches("input")) location.reload();
    } else if (!fresh.isEqualNode(part) && !part.contains(document.activeElement)) {
      part.replaceWith(fresh);
    }
  }
}

async function follow() {
  const start = performance.now();
  if (!document.hidden && (control?.querySelector("input").checked ?? true)) {
    await refresh().catch(() => {}); // the server may be restarting
  }
  setTimeout(follow, Math.max(LEAST_PAUSE_MS, PAUSE_PER_WORK * (performance.now() - start)));
}

if (document.querySelector("[data-follow]")) {
  control?.removeAttribute("hidden");
  setTimeout(follow, LEAST_PAUSE_MS);
}
