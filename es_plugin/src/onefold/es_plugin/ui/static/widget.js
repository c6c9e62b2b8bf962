// <onefold-search>: a search box whose results follow the typing. Onefold's docs/ui.md describes its attributes.
(() => {
  if (customElements.get("onefold-search")) return;

  // A module has no currentScript.
  const SCRIPT = (document.currentScript ?? document.querySelector("script[src*='/widget.js']"))?.src;
  const PAUSE_MS = 120; // after a key, so that a fast typist sends few requests
  const PATIENCE_MS = 20000;
  const PAGE_SIZE = 8;
  const WIDTH = 560; // of the results, in pixels, unless the box is wider or the window narrower
  const MARGIN = 8;
  const WORDS = {
    search: "Search",
    result: "1 result",
    results: "# results",
    none: "No results",
    instead: "for “#”",
    suggested: "Did you mean “#”?",
    missing: "Missing: #",
    copy: "1 copy",
    copies: "# copies",
    hide: "Hide the copies",
    more: "More results",
    busy: "Too many searches. Try again in a moment.",
    failed: "The search is not available at the moment.",
  };
  const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'", "#39": "'" };

  // Every colour is mixed from the host page's own, so its themes need no setting.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block; min-width: 0; }
    :host([hidden]), [hidden] { display: none !important; }
    * { box-sizing: border-box; }
    input {
      width: 100%; padding: .45em .75em; font: inherit; color: inherit; background: none; appearance: none;
      border: 1px solid color-mix(in srgb, currentColor 55%, transparent); border-radius: .5em;
    }
    input::placeholder { color: inherit; opacity: .75; }
    input:focus { color: var(--onefold-color, var(--ink)); background: var(--onefold-background, var(--paper)); }
    input:focus-visible { outline: 2px solid var(--onefold-accent, currentColor); outline-offset: 1px; }
    #panel {
      --line: color-mix(in srgb, currentColor 20%, transparent);
      position: fixed; inset: auto; z-index: 2147483647; display: flex; flex-direction: column; margin: 0; padding: 0;
      overflow: hidden; border: 1px solid var(--line); border-radius: .6em; box-shadow: 0 .5em 2em rgb(0 0 0 / .25);
      color: var(--onefold-color, var(--ink)); background: var(--onefold-background, var(--paper));
      font-size: max(1em, 15px); font-weight: 400; font-style: normal; line-height: 1.4; letter-spacing: normal;
      white-space: normal; text-align: start; text-transform: none; overflow-wrap: anywhere;
    }
    :host([inline]) #panel { position: static; margin-top: .5em; box-shadow: none; }
    #summary { padding: .6em 1.1em; }
    #list { overflow-y: auto; overscroll-behavior: contain; }
    [role=option] { display: block; padding: .6em .9em; color: inherit; text-decoration: none; cursor: pointer; }
    .hit, .more { border-top: 1px solid var(--line); }
    [role=option]:hover, [aria-selected=true] { background: color-mix(in srgb, currentColor 7%, transparent); }
    [aria-selected=true] { outline: 2px solid var(--onefold-accent, currentColor); outline-offset: -2px; border-radius: .4em; }
    [role=option] > span { display: block; }
    .title { font-weight: 600; color: var(--onefold-accent, inherit); }
    .section { font-size: .9em; font-weight: 600; }
    .section::before { content: "› " / ""; }
    [role=option] .snippet { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden; margin-block: .15em; font-size: .875em; }
    .quiet, #summary { font-size: .8125em; color: color-mix(in srgb, currentColor 85%, transparent); }
    .quiet, .section { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
    .copies, .more, .copy .title { font-size: .875em; }
    .copies { padding: .3em 1.03em .5em; text-decoration: underline dotted; text-underline-offset: .25em; }
    .copy { margin-inline-start: .9em; padding-block: .3em; border-inline-start: 2px solid var(--line); }
    .more { font-weight: 600; text-align: center; }
    mark { color: inherit; background: var(--onefold-mark, rgb(255 196 0 / .28)); border-radius: .15em; }
    [role=status] { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
    @media (pointer: coarse) { input { font-size: max(1em, 16px); } } /* or iOS zooms in on it */
  `);

  // Strings among the children become text, so nothing from a crawled page is ever parsed as HTML.
  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) if (value) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  const line = (kind, ...children) => (children.join("") ? element("span", { class: kind, dir: "auto" }, ...children) : "");

  // The server's highlights are escaped text with <mark> tags, and nothing else.
  function marked(highlight) {
    return highlight.split(/<\/?mark>/).map((piece, place) => {
      const text = piece.replace(/&(#?\w+);/g, (entity, name) => ENTITIES[name] ?? entity);
      return place % 2 ? element("mark", {}, text) : text;
    });
  }

  function linkTo(page) {
    if (!/^https?:\/\/[^\s/\\]/i.test(page.url)) return "";
    // A PDF's anchor is "page=3".
    return page.anchor ? `${page.url.split("#")[0]}#${encodeURIComponent(page.anchor).replace("%3D", "=")}` : page.url;
  }

  function origin(page) {
    let path = page.url.replace(/^\w+:\/\/[^/]*/, "");
    try {
      path = decodeURI(path);
    } catch {} // it is shown as it is
    const site = page.url.startsWith(`${location.origin}/`) ? "" : page.site;
    return line("quiet", [page.published.slice(0, 10), site + path].filter(Boolean).join(" · "));
  }

  // The page's own text colour and background. Where it paints none, one that suits its text.
  function pageColours() {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const isLight = (colour) => {
      canvas.clearRect(0, 0, 1, 1);
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
      const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
      return alpha < 255 ? null : 0.3 * red + 0.6 * green + 0.1 * blue > 128;
    };
    const ink = getComputedStyle(document.body).color;
    const dark = isLight(ink.replace(/^rgba(.*),.*/, "rgb$1)"));
    const painted = [document.body, document.documentElement].map((one) => getComputedStyle(one).backgroundColor);
    const paper = painted.find((colour) => isLight(colour) === !dark) ?? (dark ? "#181818" : "#fff");
    return { "--ink": ink, "--paper": paper, "color-scheme": dark ? "dark" : "light" };
  }

  class OnefoldSearch extends HTMLElement {
    #box = element("input", {
      type: "search", role: "combobox", dir: "auto", autocomplete: "off", maxlength: 300, part: "input",
      "aria-autocomplete": "list", "aria-controls": "list", "aria-expanded": "false",
    });
    #list = element("div", { id: "list", role: "listbox", tabindex: "-1" });
    #summary = element("div", { id: "summary" });
    #panel = element("div", { id: "panel", part: "results", hidden: "hidden" }, this.#summary, this.#list);
    #status = element("div", { role: "status" });
    #words = WORDS;
    #options = 0; // made so far: each needs an id
    #timer;
    #request;
    #connection;

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open", delegatesFocus: true });
      root.adoptedStyleSheets = [sheet];
      root.append(this.#box, this.#panel, this.#status);
      this.#box.addEventListener("input", () => this.#searchAfter(PAUSE_MS));
      this.#box.addEventListener("keydown", (event) => this.#key(event));
      this.#box.addEventListener("focus", () => this.#paint());
      this.#box.addEventListener("click", () => this.#show(true));
      // A phone's box loses the focus when its keyboard is put away, and the results must stay then.
      this.#box.addEventListener("blur", (event) => event.relatedTarget && this.#dismiss());
      this.#panel.addEventListener("mousedown", (event) => event.preventDefault()); // the focus stays in the box
    }

    connectedCallback() {
      this.#words = { ...WORDS, ...this.dataset };
      this.#box.placeholder = this.getAttribute("placeholder") ?? this.#words.search;
      for (const named of [this.#box, this.#list]) named.setAttribute("aria-label", this.#words.search);
      // A popover is drawn above everything, even from inside a header that clips what overflows it.
      this.#panel.popover = this.hasAttribute("inline") ? null : "manual";
      this.#connection = new AbortController();
      const options = { signal: this.#connection.signal, capture: true, passive: true };
      for (const change of ["scroll", "resize"]) addEventListener(change, () => this.#place(), options);
      visualViewport.addEventListener("resize", () => this.#place(), options);
      addEventListener("click", (event) => event.composedPath().includes(this) || this.#dismiss(), options);
    }

    disconnectedCallback() {
      this.#connection.abort();
      this.#show(false);
    }

    #say(name, value) {
      return this.#words[name].replace("#", () => value.toLocaleString());
    }

    async #get(path, parameters) {
      const { signal } = this.#request;
      const server = this.getAttribute("server")?.replace(/\/?$/, "/");
      const url = new URL(path, new URL(server ?? SCRIPT, location.href));
      url.search = new URLSearchParams(parameters);
      try {
        const answer = await fetch(url, { signal: AbortSignal.any?.([signal, AbortSignal.timeout(PATIENCE_MS)]) ?? signal });
        const found = await answer.json();
        if (answer.ok) return found;
        console.warn(`onefold-search: ${found.error}`);
        this.#fail(answer.status === 429 ? "busy" : "failed");
      } catch {
        if (signal.aborted) return null; // a later key has taken this request's place
        console.warn(`onefold-search: is \`onefold serve --allow-origin ${location.origin}\` running at ${url.origin}?`);
        this.#fail("failed");
      }
      return null;
    }

    // The results of an earlier query would pass for those of this one.
    #fail(why) {
      this.#select(null);
      this.#list.replaceChildren();
      this.#report(this.#words[why]);
    }

    #cancel() {
      clearTimeout(this.#timer);
      this.#request?.abort();
      this.#request = new AbortController();
    }

    #searchAfter(pause, finished) {
      this.#cancel();
      this.#select(null);
      if (this.#box.value.trim()) {
        this.#timer = setTimeout(() => this.#search(this.#box.value, finished, 1), pause);
      } else {
        this.#list.replaceChildren();
        this.#report("");
      }
    }

    // `more` is the option that asked for a later page, whose place that page takes.
    async #search(typed, finished, page, more) {
      const size = Number(this.getAttribute("size")) || PAGE_SIZE;
      const query = [["q", typed], ["complete", !finished], ["page", page], ["size", size]];
      const results = await this.#get("api/search", [...query, ...new URLSearchParams(this.getAttribute("parameters") ?? "")]);
      if (results === null) return;
      const options = results.hits.flatMap((hit) => this.#hit(hit));
      if (options.length && page * size < results.total) {
        options.push(this.#action("more", this.#words.more, (option) => this.#search(results.corrected || typed, true, page + 1, option)));
      }
      if (results.suggested && !more) {
        const take = () => {
          this.#box.value = results.suggested;
          this.#searchAfter(0, true);
        };
        options.unshift(this.#action("more", this.#say("suggested", results.suggested), take));
      }
      if (more) {
        if (!more.isConnected) return; // it was clicked twice
        more.replaceWith(...options);
        return this.#select(options[0]);
      }
      this.#list.replaceChildren(...options);
      this.#list.scrollTop = 0;
      this.#select(null);
      const count = this.#say(["none", "result"][results.total] ?? "results", results.total);
      this.#report(results.corrected ? `${count} ${this.#say("instead", results.corrected)}` : count);
    }

    #option(kind, link, ...children) {
      const attributes = { id: `option-${++this.#options}`, class: kind, part: kind, role: "option", href: link, tabindex: "-1" };
      const option = element("a", attributes, ...children);
      if (link) option.addEventListener("click", (event) => event.ctrlKey || event.metaKey || this.#dismiss());
      return option;
    }

    #action(kind, words, act) {
      const option = this.#option(kind, "", words);
      option.addEventListener("click", () => act(option));
      return option;
    }

    #hit(hit) {
      const option = this.#option(
        "hit",
        linkTo(hit),
        line("title", ...marked(hit.title_highlight)),
        line("section", ...marked(hit.section === hit.title ? "" : hit.section_highlight)),
        line("snippet", ...marked(hit.highlight)),
        line("quiet", hit.missing.length ? this.#say("missing", hit.missing.join(", ")) : ""),
        origin(hit),
      );
      return hit.copies ? [option, this.#copies(hit)] : [option];
    }

    // The option that shows and hides a result's copies.
    #copies(hit) {
      const count = this.#say(hit.copies > 1 ? "copies" : "copy", hit.copies);
      let shown = null;
      const toggle = async (control) => {
        if (shown) {
          for (const copy of shown) copy.remove();
          shown = null;
        } else {
          const found = await this.#get(`api/copies/${encodeURIComponent(hit.cluster)}`);
          if (!found || shown) return;
          const others = found.pages.filter((page) => page.id !== hit.id);
          shown = others.map((page) => this.#option("copy", linkTo(page), line("title", page.title || page.url || page.id), origin(page)));
          control.after(...shown);
          this.#status.textContent = count;
        }
        control.textContent = shown ? this.#words.hide : count;
      };
      return this.#action("copies", count, toggle);
    }

    #report(words) {
      this.#summary.textContent = this.#status.textContent = words;
      this.#show(true);
    }

    #dismiss() {
      if (this.hasAttribute("inline")) return;
      this.#cancel();
      this.#show(false);
    }

    #show(wanted) {
      const open = wanted && Boolean(this.#summary.textContent);
      this.#panel.hidden = !open;
      this.#list.hidden = !this.#list.firstChild;
      this.#box.setAttribute("aria-expanded", open && !this.#list.hidden);
      if (this.#panel.popover && this.isConnected) this.#panel.togglePopover?.(open);
      if (!open) return this.#select(null);
      this.#paint();
      this.#place();
    }

    #paint() {
      for (const [name, value] of Object.entries(pageColours())) {
        for (const part of [this.#box, this.#panel]) part.style.setProperty(name, value);
      }
    }

    // Under the box and inside the window; above it where there is far more room.
    #place() {
      if (this.#panel.hidden || !this.#panel.popover) return;
      const box = this.#box.getBoundingClientRect();
      const across = document.documentElement.clientWidth;
      const width = Math.min(Math.max(box.width, WIDTH), across - 2 * MARGIN);
      const start = box.left + box.right > across ? box.right - width : box.left;
      const below = visualViewport.offsetTop + visualViewport.height - box.bottom;
      const up = box.top > 2 * below;
      Object.assign(this.#panel.style, {
        width: `${width}px`,
        left: `${Math.max(MARGIN, Math.min(start, across - width - MARGIN))}px`,
        top: `${up ? box.top - MARGIN : box.bottom + MARGIN}px`,
        translate: up ? "0 -100%" : "",
        maxHeight: `${(up ? box.top : below) - 2 * MARGIN}px`,
      });
    }

    #select(option) {
      this.#list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
      this.#box.removeAttribute("aria-activedescendant");
      if (!option) return;
      option.setAttribute("aria-selected", "true");
      option.scrollIntoView({ block: "nearest" });
      this.#box.setAttribute("aria-activedescendant", option.id);
    }

    #key(event) {
      if (event.isComposing) return;
      // Outside its shadow root the target is not an input, so a page's own shortcuts would act on these keys.
      if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) return event.stopPropagation();
      const current = this.#list.querySelector("[aria-selected]");
      const down = event.key === "ArrowDown";
      if (event.key === "Tab") return this.#dismiss();
      if (event.key === "Escape" && !this.#panel.hidden && this.#panel.popover) this.#dismiss();
      else if (event.key === "Enter" && current) current.click();
      else if (event.key === "Enter" || (down && this.#panel.hidden)) this.#searchAfter(0, event.key === "Enter");
      else if (this.#panel.hidden || !(down || event.key === "ArrowUp")) return;
      // Past either end, the choice returns to what was typed.
      else this.#select(current ? current[down ? "nextSibling" : "previousSibling"] : this.#list[down ? "firstChild" : "lastChild"]);
      event.preventDefault();
      event.stopPropagation();
    }
  }

  customElements.define("onefold-search", OnefoldSearch);
})();
