// Offers all of a field's values in its box, once the reader goes there. The page itself lists only the commonest.

async function offerValues({ target: box }) {
  const response = await fetch(box.dataset.values).catch(() => null);
  if (!response?.ok) return;
  const facets = (await response.json()).field_facets[box.dataset.field];
  box.list.replaceChildren(...facets.map((facet) => new Option("", facet.value)));
}

for (const box of document.querySelectorAll("[data-values]")) box.addEventListener("focus", offerValues, { once: true });
