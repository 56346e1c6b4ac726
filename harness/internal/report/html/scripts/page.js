// Draws the view that the address names, and keeps the address in step with the filters.

const isOneChart = data.IsCheck && list(data.Releases).length <= 1 && rows.length > 0;
const tabs = [
  data.IsCheck && !isOneChart && data.Releases && { view: "releases", label: "Releases" },
  (data.IsExploration || list(data.Finds).length > 0) && { view: "finds", label: "What was found?" },
  data.IsCheck && { view: "findings", label: "What is wrong?" },
  { view: "matrix", label: "Where do the tools differ?", also: "scenario" },
  { view: "objects", label: "What happened to an object?", also: "object" },
].filter(Boolean);
const listViews = { releases: releasesView, finds: findsView, findings: findingsView, matrix: matrixView, objects: objectsView };

let state = {};
let current = null;

function chooseView() {
  // A matrix of one row would only lead to that row.
  const row = state.view === "matrix" && rows.length === 1 ? rows[0] : rowsByName.get(state.row);
  const object = row?.objects.get(state.object);
  if (object && row.Cells.length > 0) return objectView(state, row, object);
  if (row?.Cells.length > 0) return scenarioView(state, row);
  if (!tabs.some((tab) => tab.view === state.view)) state.view = tabs[0].view;
  return listViews[state.view](state);
}

function drawResults() {
  byID("view").replaceChildren();
  fill(byID("view"), {}, [current.draw()]);
}

function drawPage() {
  state = { view: tabs[0].view, ...readAddress() };
  current = chooseView();
  byID("views").replaceChildren(...tabs.map((tab) =>
    h("a", { href: address({ view: tab.view }), "aria-current": [tab.view, tab.also].includes(state.view) && "page" }, tab.label)));
  byID("lead").replaceChildren();
  fill(byID("lead"), {}, [h("h2", { tabindex: -1 }, current.title), current.lead]);
  const filters = list(current.filters).filter(Boolean);
  byID("filters").hidden = filters.length === 0;
  for (const control of byID("filters").querySelectorAll("[name]")) {
    control.parentNode.hidden = !filters.includes(control.name);
    if (control.type === "checkbox") control.checked = Boolean(state[control.name]);
    else control.value = state[control.name] || "";
  }
  drawResults();
}

const links = () => [...document.querySelectorAll("a[href^='#']")];

// placeReader goes back to the link that was followed from this view, or else to where the view begins.
function placeReader() {
  const left = history.state;
  if (left) {
    links()[left.link]?.focus({ preventScroll: true });
    scrollTo(0, left.scroll);
  } else if (state.all && byID("filters").offsetParent) {
    byID("filters").querySelector("input").focus();
  } else {
    byID("lead").firstChild.focus({ preventScroll: true });
    scrollTo(0, state.focus && byID("timelines") ? byID("timelines").offsetTop : 0);
  }
}

addEventListener("input", ({ target }) => {
  state[target.name] = target.type === "checkbox" ? target.checked && "yes" : target.value;
  delete state.all;
  history.replaceState(null, "", address(state));
  current = chooseView();
  drawResults();
});
addEventListener("click", ({ target }) => {
  const link = links().indexOf(target.closest("a"));
  if (link >= 0) history.replaceState({ link, scroll: scrollY }, "");
});
addEventListener("hashchange", () => {
  drawPage();
  placeReader();
});
addEventListener("keydown", (press) => {
  const isTyping = press.target.matches("input, select");
  if (press.key === "/" && !isTyping && !byID("filters").hidden) {
    press.preventDefault();
    byID("filters").querySelector("input").focus();
  }
});
byID("theme").addEventListener("click", () => {
  const root = document.documentElement.dataset;
  const isDark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = isDark ? "light" : "dark";
});
history.scrollRestoration = "manual";
drawPage();
