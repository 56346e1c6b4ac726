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

// lacking names the first thing in the address that this run does not have.
function lacking() {
  const row = rowsByName.get(state.row);
  const known = {
    release: list(data.Releases).map((release) => release.Name),
    row: [...rowsByName.keys()],
    object: row ? [...row.objects.keys()] : [],
    engine: engines.map((engine) => engine.Name),
    tag: list(data.Tags),
    kind: list(data.Kinds),
  };
  return Object.keys(known).find((key) => state[key] && !known[key].includes(state[key]));
}

// dropStale takes out of the address what a link to another run has left in it, and says so.
function dropStale() {
  const key = lacking();
  if (!key) return null;
  const notice = h("p", { class: "notice" }, `This link names ${state[key]}, which is not in this run. It may be a link to another run.`);
  if (key === "release") state.view = tabs[0].view;
  for (let stale = key; stale; stale = lacking()) delete state[stale];
  return notice;
}

function drawResults() {
  byID("view").replaceChildren();
  fill(byID("view"), {}, [current.draw()]);
}

function drawPage() {
  state = { view: tabs[0].view, ...readAddress() };
  const stale = dropStale();
  current = chooseView();
  byID("views").replaceChildren(...tabs.map((tab) =>
    h("a", { href: address({ view: tab.view }), "aria-current": [tab.view, tab.also].includes(state.view) && "page" }, tab.label)));
  byID("lead").replaceChildren();
  fill(byID("lead"), {}, [h("h2", { tabindex: -1 }, current.title), stale, current.lead]);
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

// placeReader goes back to the link that was followed from this view, stays where a list has only grown, or else goes to where the view begins.
function placeReader(before) {
  const left = history.state;
  if (left) {
    links()[left.link]?.focus({ preventScroll: true });
    scrollTo(0, left.scroll);
  } else if (before.hasGrown) {
    links()[before.link]?.focus({ preventScroll: true });
    scrollTo(0, before.scroll);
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
  const before = { link: links().indexOf(document.activeElement), scroll: scrollY, hasGrown: location.hash === address({ ...state, all: "yes" }) };
  drawPage();
  placeReader(before);
});
addEventListener("beforeunload", () => history.replaceState({ ...history.state, scroll: scrollY }, ""));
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
if (history.state) scrollTo(0, history.state.scroll);
