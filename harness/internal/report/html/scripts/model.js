// The run, with the indexes that the views search.

const data = JSON.parse(byID("data").textContent);
const engines = list(data.Engines);
const rows = list(data.Rows);
const findings = list(data.Findings);
const rowsByName = new Map(rows.map((row) => [row.Name, row]));
const searchable = (...texts) => texts.flat(Infinity).join(" ").toLowerCase();
const needsAttention = (finding) => finding.Severity !== "info" && !finding.Accepted;
const broke = (step) => step.Outcome === "failed" || step.Outcome === "stuck";

// The reasons for which an object is shown before the others, the weightiest first.
const [hasFinding, isInTrouble, differs, isUnremarkable] = [0, 1, 2, 3];

function indexRow(row) {
  row.Cells = list(row.Cells);
  row.Differences = list(row.Differences);
  row.Objects = list(row.Objects);
  row.objects = new Map(row.Objects.map((object) => [object.ID, Object.assign(object, { row, rank: isUnremarkable, findings: [] })]));
  for (const difference of row.Differences) raise(row, difference.Object, differs);
  row.differing = new Set(row.Differences.map((difference) => difference.Object));
  for (const cell of row.Cells) {
    cell.Steps = list(cell.Steps);
    for (const step of cell.Steps) indexStep(row, step);
  }
  for (const object of row.Objects) object.words = searchable(object.ID, object.Hook, object.Template, rows.length > 1 ? row.Name : "");
  const said = row.Cells.map((cell) => [cell.Seen, cell.Problem, cell.Steps.map((step) => [step.Ending, step.Message, step.Blockers.map((blocker) => blocker.Text)])]);
  row.words = searchable(row.Name, row.Claim, row.Kind, list(row.Tags), said, row.Objects.map((object) => object.ID), list(row.Sources).map((source) => [source.name, source.text]));
}

function indexStep(row, step) {
  step.Events = list(step.Events);
  step.Blockers = list(step.Blockers);
  step.byObject = Map.groupBy(step.Events, (event) => event.ID);
  for (const event of step.Events) {
    if (event.Action === "rejected" || event.Action === "failed") raise(row, event.ID, isInTrouble);
  }
  for (const blocker of step.Blockers) {
    raise(row, blocker.ID, isInTrouble);
    raise(row, blocker.Needs, isInTrouble);
  }
}

function raise(row, id, rank) {
  const object = row.objects.get(id);
  if (object) object.rank = Math.min(object.rank, rank);
}

function indexFinding(finding) {
  finding.Proof = list(finding.Proof);
  finding.row = rowsByName.get(finding.Row);
  finding.words = searchable(finding.Rule, finding.Title, finding.Message, finding.Objects, finding.Template, finding.Release);
  for (const id of objectsOf(finding)) {
    finding.row?.objects.get(id)?.findings.push(finding);
    if (finding.row && needsAttention(finding)) raise(finding.row, id, hasFinding);
  }
}

rows.forEach(indexRow);
findings.forEach(indexFinding);
const byRank = (objects) => objects.toSorted((a, b) => a.rank - b.rank);
const allObjects = byRank(rows.flatMap((row) => row.Objects));

function matches(words, text) {
  return (text || "").toLowerCase().split(/\s+/).every((word) => words.includes(word));
}

const actionWords = { deleting: "marked for deletion", rejected: "refused by the API server", succeeded: "ran and succeeded", failed: "ran and failed" };

function eventWords(event) {
  const action = actionWords[event.Action] || event.Action;
  const isRequest = !["succeeded", "failed"].includes(event.Action);
  const actor = event.Action === "rejected" ? `, when ${event.Actor} asked` : ` by ${event.Actor}`;
  return action + (event.Actor && isRequest ? actor : "") + (event.Note ? `: ${event.Note}` : "");
}

const hookUnder = (object, cell) => (cell.RunsHelm ? object.HelmHook : object.Hook);

// roleWords is what one tool takes the object for, or with no cell what each does.
function roleWords(object, cell) {
  const words = (hook) => (hook ? `hook: ${hook}` : "not a hook");
  if (!object.Role) return "never created";
  if (cell) return words(hookUnder(object, cell));
  const roles = new Set(object.row.Cells.map((each) => words(hookUnder(object, each))));
  return roles.size === 1 ? [...roles][0] : `${words(object.HelmHook)} to Helm; ${words(object.Hook)} to Argo CD`;
}

function objectsOf(finding) {
  return [...new Set([...finding.Objects, ...finding.Proof.map((proof) => proof.ID)])];
}

function sourceOf(row, template) {
  return template && list(row?.Sources).find((source) => source.name === template || source.name.endsWith("/" + template));
}
