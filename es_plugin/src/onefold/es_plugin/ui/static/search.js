// Suggests queries under the search box. Every page works without this.

const PAUSE_MS = 80; // after a key, so that a fast typist sends few requests

const box = document.querySelector("[role=search] [name=q]");
const list = document.getElementById("suggestions");
let timer, request;

function show(suggestions) {
  list.replaceChildren(
    ...suggestions.map((text, place) => {
      const option = Object.assign(document.createElement("li"), { id: `suggestion-${place}`, dir: "auto" });
      option.setAttribute("role", "option");
      option.textContent = text;
      return option;
    }),
  );
  list.hidden = !suggestions.length;
  box.removeAttribute("aria-activedescendant");
}

function close() {
  clearTimeout(timer);
  request?.abort();
  show([]);
}

async function suggest() {
  request?.abort();
  request = new AbortController();
  const search = new URLSearchParams(new FormData(box.form)); // with the filters in force
  search.delete("against");
  try {
    const response = await fetch(`/api/suggest?${search}`, { signal: request.signal });
    show(response.ok ? (await response.json()).suggestions : []);
  } catch {
    // A later key has taken this request's place, or the server is away: searching will say so.
  }
}

function choose(option) {
  box.value = option.textContent;
  close();
  box.form.requestSubmit();
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  if (box.value.trim()) timer = setTimeout(suggest, PAUSE_MS);
  else close();
});

box.addEventListener("keydown", (event) => {
  if (list.hidden || event.isComposing) return;
  const current = list.querySelector("[aria-selected=true]");
  if (event.key === "Escape") {
    close();
  } else if (event.key === "Enter" && current) {
    choose(current);
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    const down = event.key === "ArrowDown";
    // Past either end, the choice returns to what was typed.
    const next = current ? current[down ? "nextSibling" : "previousSibling"] : list[down ? "firstChild" : "lastChild"];
    current?.removeAttribute("aria-selected");
    next?.setAttribute("aria-selected", "true");
    if (next) box.setAttribute("aria-activedescendant", next.id);
    else box.removeAttribute("aria-activedescendant");
  } else {
    return;
  }
  event.preventDefault();
});

box.addEventListener("blur", close);
box.form.addEventListener("submit", close);
list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would lose the focus first
list.addEventListener("click", (event) => event.target.matches("li") && choose(event.target));

// Back brings a page as it was left, with what had been typed for the next search.
addEventListener("pageshow", (event) => {
  if (event.persisted) for (const form of document.querySelectorAll("form[autocomplete=off]")) form.reset();
});
