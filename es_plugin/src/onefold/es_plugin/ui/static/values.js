// Fetches what would have made the results page slower: fields' counts, and their rarer values. It works without them.

const fieldOf = (part) => part.closest("section").dataset.field;

// The page itself lists only a field's commonest values.
addEventListener("focusin", async ({ target: box }) => {
  const address = box.dataset?.values;
  if (!address) return;
  delete box.dataset.values;
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) return;
  const facets = (await response.json()).field_facets[fieldOf(box)];
  box.list.replaceChildren(...facets.map((facet) => new Option("", facet.value)));
});

const uncounted = document.querySelectorAll("[data-counts]");

async function count() {
  const response = await fetch(uncounted[0].dataset.counts).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const old of uncounted) {
    const fresh = [...page.querySelectorAll("[data-field]")].find((one) => fieldOf(one) === fieldOf(old));
    if (fresh && !old.contains(document.activeElement)) old.replaceWith(fresh);
  }
}

// Not before they are in sight: on a phone, the panel is closed.
const watcher = new IntersectionObserver((changes) => {
  if (!changes.some((change) => change.isIntersecting)) return;
  watcher.disconnect();
  count();
});
for (const section of uncounted) watcher.observe(section);
