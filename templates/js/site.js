// Light and dark, search, and copying. Every page can be read without this script.
(() => {
  const html = document.documentElement;
  const root = html.dataset.root;
  const MOST_RESULTS = 12;

  // Storage may be refused, and then the choice lasts for one page.
  try {
    if (localStorage.tripsheetTheme) html.dataset.theme = localStorage.tripsheetTheme;
  } catch {}

  function setUpLamp(button) {
    button.hidden = false;
    button.addEventListener("click", () => {
      const dark = html.dataset.theme ? html.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      html.dataset.theme = dark ? "light" : "dark";
      try {
        localStorage.tripsheetTheme = html.dataset.theme;
      } catch {}
    });
  }

  function setUpCopy(button) {
    const text = button.previousElementSibling;
    button.hidden = false;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text.textContent.trim());
        button.textContent = "Copied";
      } catch {
        getSelection().selectAllChildren(text);
        button.textContent = "Selected: now copy it";
      }
    });
  }

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };
  const load = (path) => new Promise((onload, onerror) => document.head.append(element("script", { src: root + path, onload, onerror })));
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  // The data and the library load on first use, as classic scripts, which work from a folder on disk too.
  async function makeIndex() {
    await Promise.all([load("assets/js/vendor/minisearch.js"), load("assets/search-data.js")]);
    const index = new MiniSearch({
      fields: ["title", "text"],
      processTerm: fold,
      searchOptions: { boost: { title: 8 }, prefix: true, fuzzy: (term) => (term.length > 4 ? 0.2 : 0), combineWith: "AND" },
    });
    const pages = window.tripsheetPages.map(([title, , , text], id) => ({ id, title, text }));
    await index.addAllAsync(pages, { chunkSize: 500 });
    return index;
  }

  function excerpt(text, terms) {
    const folded = fold(text);
    const term = terms.find((each) => folded.includes(each));
    if (!term || folded.length !== text.length) return [text.slice(0, 110)];
    const at = folded.indexOf(term);
    const start = at > 45 ? text.lastIndexOf(" ", at - 30) + 1 : 0;
    const after = text.slice(at + term.length, at + 90) + (text.length > at + 90 ? "…" : "");
    return [(start ? "…" : "") + text.slice(start, at), element("mark", {}, text.slice(at, at + term.length)), after];
  }

  function setUpSearch(form) {
    const input = form.querySelector("input");
    const panel = form.querySelector(".found");
    const [status, list] = panel.children;
    let index;
    let chosen = 0;

    function choose(number) {
      const options = [...list.children];
      chosen = (number + options.length) % options.length || 0;
      options.forEach((option, i) => option.setAttribute("aria-selected", i === chosen));
      options[chosen]?.scrollIntoView({ block: "nearest" });
      if (options.length) input.setAttribute("aria-activedescendant", options[chosen].id);
      else input.removeAttribute("aria-activedescendant");
    }

    function show(open) {
      panel.hidden = !open;
      input.setAttribute("aria-expanded", open && list.children.length > 0);
    }

    async function search() {
      const ready = await (index ??= makeIndex());
      const query = input.value.trim();
      const exact = (hit) => fold(window.tripsheetPages[hit.id][0]) === fold(query);
      const hits = ready.search(query).sort((a, b) => exact(b) - exact(a));
      list.replaceChildren(
        ...hits.slice(0, MOST_RESULTS).map((hit, i) => {
          const [title, address, kind, text] = window.tripsheetPages[hit.id];
          const parts = [element("b", {}, title), element("span", { className: "label" }, kind)];
          parts.push(element("span", { className: "aside" }, ...excerpt(text, hit.terms)));
          return element("a", { href: root + address, id: `ts:result-${i}`, role: "option", tabIndex: -1 }, ...parts);
        }),
      );
      list.hidden = !hits.length;
      status.textContent = hits.length ? `${hits.length} found` : "Nothing found";
      show(query !== "");
      choose(0);
    }

    form.hidden = false;
    input.addEventListener("focus", search);
    input.addEventListener("input", search);
    input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") show(false);
      if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      event.preventDefault();
      choose(chosen + (event.key === "ArrowDown" ? 1 : -1));
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (panel.hidden) await search();
      list.children[chosen]?.click();
    });
    document.addEventListener("click", (event) => event.target === input || show(false));
    document.addEventListener("keydown", (event) => {
      const slash = event.key === "/" && !event.target.matches("input, textarea");
      if (slash || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
        event.preventDefault();
        input.select();
      }
    });
  }

  addEventListener("DOMContentLoaded", () => {
    document.querySelectorAll(".lamp").forEach(setUpLamp);
    document.querySelectorAll("[data-copy]").forEach(setUpCopy);
    document.querySelectorAll(".search").forEach(setUpSearch);
  });
})();
