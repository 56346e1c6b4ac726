// What happened to an object: the list of all, and the story of one.

// notable leaves out the request for a deletion that went through, and an update that changed nothing.
function notable(events) {
  const isGone = events.some((event) => event.Action === "deleted");
  return events.filter((event) => !(event.Action === "deleting" && isGone) && !(event.Action === "updated" && !event.Note));
}

const shortActions = { updated: "changed", deleting: "marked for deletion", rejected: "refused", succeeded: "ran", failed: "failed" };

function lifeLines(cell, id) {
  return cell.Steps.flatMap((step) => {
    const actions = notable(list(step.byObject.get(id))).map((event) => shortActions[event.Action] || event.Action);
    const distinct = actions.filter((action, i) => action !== actions[i - 1]);
    return distinct.length > 0 ? `${step.Name}: ${distinct.slice(0, 6).join(", ")}${distinct.length > 6 ? ", and so on" : ""}` : [];
  });
}

function objectLine(object, state) {
  const baseline = lifeLines(object.row.Cells[0], object.ID).join();
  const cell = (engine) => {
    const own = cellOf(object.row, engine);
    const lines = own ? lifeLines(own, object.ID) : ["not run"];
    return { marked: own && object.row.differing.has(object.ID) && lines.join() !== baseline, content: lines.length > 0 ? lines.map((line) => h("p", {}, line)) : "never touched" };
  };
  const cells = shownEngines(state).map(cell);
  // A difference in order or in content may leave the cells with the same words.
  const unseen = !cells.some(({ marked }) => marked) && object.row.Differences.find((difference) => difference.Object === object.ID);
  const attention = object.findings.filter(needsAttention);
  return [[objectLink(object.row, object.ID), h("small", {}, roleWords(object), rows.length > 1 && `, in ${object.row.Name}`),
    attention.length > 0 && h("p", { class: attention[0].Severity }, `part of ${count(attention.length, "finding")}`),
    unseen && h("small", { class: "unseen" }, `In the ${unseen.Step}, ${unseen.Sentence}`)], ...cells];
}

function objectsView(state) {
  const headings = ["Object", ...shownEngines(state).map((engine) => engine.Title)];
  return {
    title: "What happened to each object",
    lead: quiet("Objects with a finding or a difference come first, and a shaded cell differs from the first tool's. ",
      "A hook is an object that the tools create apart from the rest of the chart, before or after it."),
    filters: ["text", engines.length > 1 && "engine", "differs"],
    draw() {
      const wanted = allObjects.filter((object) => object.row.Cells.length > 0 && (!state.differs || object.row.differing.has(object.ID)) && matches(object.words, state.text));
      const [shown, rest] = firstOf(wanted, state, "object", allObjects.length);
      return [table("Objects", headings, shown.map((object) => objectLine(object, state))), rest];
    },
  };
}

function stepStory(step, id) {
  const events = notable(list(step.byObject.get(id)));
  const blockers = step.Blockers.filter((blocker) => blocker.ID === id || blocker.Needs === id);
  const nothing = step.byObject.has(id) ? "written again with no change" : "not touched";
  return [events.length > 0 ? h("ol", {}, events.slice(0, 20).map((event) => h("li", {}, eventWords(event)))) : h("p", {}, nothing),
    events.length > 20 && h("p", {}, `and ${events.length - 20} more`),
    blockers.map((blocker) => h("p", {}, h("strong", {}, blocker.Text))),
    step.Outcome !== "succeeded" && h("small", {}, `The ${step.Name} ${step.Ending}.`)];
}

function objectView(state, row, object) {
  const line = (cell) => [cell.Title, ...cell.Steps.map((step) =>
    ({ marked: cell.Engine === state.engine && step.Name === state.step, content: stepStory(step, object.ID) }))];
  const differences = row.Differences.filter((difference) => difference.Object === object.ID);
  return {
    title: `What happened to ${object.ID}`,
    lead: [quiet(roleWords(object), ", in ", rowLink(row, { left: state.engine, focus: object.ID }), state.step && ". The shaded cell has the event that you chose."),
      differences.length > 0 && h("ul", {}, differences.map((difference) => h("li", {}, `In the ${difference.Step}, ${difference.Sentence}`)))],
    draw: () => [table("Its events", ["Tool", ...row.Cells[0].Steps.map((step) => step.Name)], row.Cells.map(line)),
      h("p", {}, rowLink(row, { left: state.engine, focus: object.ID }, "See it among the other objects, on the timeline")),
      templateOf(row, object.Template, object.Line),
      object.findings.length > 0 && [h("h3", {}, "Findings that it is part of"), object.findings.map(findingCard)]],
  };
}
