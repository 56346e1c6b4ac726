// Where the tools differ on one chart: how its steps ended, the differences, and two timelines side by side.

const [mostLanes, mostDifferences] = [10, 5];

const mismatchNotes = (mismatches) => list(mismatches).map((m) =>
  h("p", { class: "notice" }, h("strong", {}, "Expected: "), (m.step ? m.step + ": " : "") + m.expected, h("br"), h("strong", {}, "Seen: "), m.seen));

// choosePair prefers another tool that behaves differently.
function choosePair(row, state) {
  const left = row.Cells.find((cell) => cell.Engine === state.left) || row.Cells[0];
  const others = row.Cells.filter((cell) => cell !== left);
  const otherTools = others.filter((cell) => cell.Engine.split("@")[0] !== left.Engine.split("@")[0]);
  const isUnlike = (cell) => cell.Class !== left.Class;
  const right = others.find((cell) => cell.Engine === state.right) || otherTools.find(isUnlike) || others.find(isUnlike) || otherTools[0] || others[0];
  return right ? [left, right] : [left];
}

function endings(row) {
  const ending = (step) => [
    h("strong", { class: step.Outcome === "succeeded" ? "good" : broke(step) ? "bad" : "quiet" }, step.Ending),
    step.Blockers.slice(0, 3).map((blocker) => h("p", {}, blocker.Text)),
    broke(step) && step.Message && folded("What it printed", () => h("pre", {}, step.Message))];
  const notes = (cell) => [
    cell.Problem && h("p", { class: "notice" }, `${cell.Title} gave no result that can be trusted: ${cell.Problem}`),
    cell.Mismatches && [h("p", { class: "bad" }, `${cell.Title} did not do what was expected:`), mismatchNotes(cell.Mismatches)],
    list(cell.Race).map((result) => h("p", { class: "doubt" }, `${cell.Title} varies from run to run. ${result}`))];
  return [table("How each step ended", ["Tool", ...row.Cells[0].Steps.map((step) => step.Name)], row.Cells.map((cell) => [cell.Title, ...cell.Steps.map(ending)])),
    row.Cells.map(notes), mismatchNotes(row.Mismatches)];
}

function differences(row) {
  const rank = (difference) => (difference.Object ? row.objects.get(difference.Object)?.rank ?? differs : -1);
  const sorted = row.Differences.toSorted((a, b) => rank(a) - rank(b));
  const line = (difference) => h("li", {}, difference.Object && `In the ${difference.Step}, `,
    difference.Sentence.startsWith(difference.Object) ? [objectLink(row, difference.Object), difference.Sentence.slice(difference.Object.length)] : difference.Sentence);
  if (sorted.length === 0) return row.Cells.length > 1 && !row.Cells.some((cell) => cell.Problem) && h("p", {}, "The tools did the same.");
  return [h("ul", {}, sorted.slice(0, mostDifferences).map(line)),
    sorted.length > mostDifferences && folded(count(sorted.length - mostDifferences, "more difference"), () => h("ul", {}, sorted.slice(mostDifferences).map(line)))];
}

// concerned lists the object that the reader came for, and the others of its findings.
function concerned(row, state) {
  const focus = row.objects.get(state.focus);
  return focus ? [focus.ID, ...focus.findings.filter(needsAttention).flatMap(objectsOf)] : [];
}

// chooseLanes keeps the order of the first events, among the objects that matter most.
function chooseLanes(row, pair, state) {
  const parted = pair.map((cell, i) => {
    const parting = cell.Partings[pair[1 - i]?.Engine];
    return parting && cell.Steps[parting.Step].Events[parting.Event]?.ID;
  });
  const focus = row.objects.get(state.focus);
  const related = concerned(row, state);
  const rank = (object) => (object === focus ? -3 : related.includes(object.ID) ? -2 : parted.includes(object.ID) ? -1 : object.rank);
  const found = row.Objects.filter((object) => matches(object.ID.toLowerCase(), state.text));
  const isPlain = (object) => Number(object.Role !== "hook");
  const sorted = found.toSorted((a, b) => rank(a) - rank(b) || isPlain(a) - isPlain(b));
  const remarkable = sorted.filter((object) => rank(object) < isUnremarkable);
  const first = found.length > mostLanes && remarkable.length > 0 ? remarkable : sorted;
  const chosen = new Set(state.all ? sorted : first.slice(0, mostLanes));
  byID("count").textContent = `${chosen.size} of ${count(row.Objects.length, "object")}`;
  return [row.Objects.filter((object) => chosen.has(object)), found.length];
}

function panel(view, cell, other) {
  const parting = other && cell.Partings[other.Engine];
  const event = parting && cell.Steps[parting.Step].Events[parting.Event];
  const isDrawn = event && view.objects.some((object) => object.ID === event.ID);
  const events = () => cell.Steps.map((step) => [
    h("p", {}, h("strong", {}, `The ${step.Name} ${step.Ending}`), step.How && ` (${step.How})`),
    h("ol", {}, step.Events.map((event) => h("li", {}, `${event.ID} ${eventWords(event)}`)))]);
  const stepInView = h("span");
  return h("div", { class: "panel" }, h("h4", {}, cell.Title, stepInView),
    drawTimeline(view, cell, isDrawn && parting, (step) => (stepInView.textContent = `: the ${step.Name} ${step.Ending}`)),
    cell.Steps.filter((step) => step.Fault).map((step) => h("p", { class: "notice" }, `Put in by hookdiff: in the ${step.Name}, ${step.Fault}.`)),
    folded("All its events, as a list", () => [events(), cell.Log && h("p", {}, "Its log is ", h("code", {}, cell.Log), "."), cell.Rerun && h("pre", {}, cell.Rerun)]));
}

function panels(row, pair, objects, state) {
  const view = { row, objects, concerned: concerned(row, state), widths: stepWidths(pair, objects), charts: [] };
  const parting = pair[1] && pair[0].Partings[pair[1].Engine];
  return [parting && h("p", {}, h("strong", {}, "The first difference: "), parting.Sentence),
    h("div", { class: "panels" }, pair.map((cell, i) => panel(view, cell, pair[1 - i])))];
}

function pairChoices(row, pair) {
  const choice = (label, name, chosen) => h("label", {}, label,
    h("select", { name }, row.Cells.map((cell) => h("option", { value: cell.Engine, selected: cell === chosen }, cell.Title))));
  return row.Cells.length > 2 && h("div", { class: "choices" }, choice("Compare ", "left", pair[0]), choice("with ", "right", pair[1]));
}

function scenarioView(state, row) {
  const sources = list(row.Sources).filter((source) => !source.outline);
  const draw = () => {
    const pair = choosePair(row, state);
    const [objects, found] = chooseLanes(row, pair, state);
    return [
      objects.length < found && h("p", {}, "These are the objects that matter most. ", showAll(state, found), ", or search."),
      panels(row, pair, objects, state),
      sources.length > 0 && h("h3", {}, "The templates"),
      sources.map((source) => folded(source.name, () => h("pre", {}, source.text))),
      h("ul", {}, [webLink(row.Page, "About this kind of difference"), ...list(row.Links).map((url) => webLink(url))].filter(Boolean).map((a) => h("li", {}, a)))];
  };
  return {
    title: data.IsCheck ? `Where the tools differ on ${row.Name}` : row.Name,
    lead: [row.Claim && h("p", {}, withCode(row.Claim)), differences(row), endings(row),
      h("h3", { id: "timelines" }, "The order of events"),
      quiet("Events go from left to right, and a bar is the life of an object, in blue for a hook. ",
        "The marks are + created, ~ updated, ✓ succeeded, ✗ failed, ! refused, … marked for deletion, and × gone. A dashed line with ↻ is where a step is tried again."),
      pairChoices(row, choosePair(row, state))],
    filters: row.Objects.length > mostLanes ? ["text"] : [],
    draw,
  };
}
