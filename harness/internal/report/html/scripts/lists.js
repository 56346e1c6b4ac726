// The lists that lead to a scenario: the releases of a repository, the finds of an exploration, and the matrix.

const releaseTones = { PASS: "good", FAIL: "bad", "BAD INPUT": "bad" };
const verdictTones = { "as expected": "good", "not as expected": "bad", inconclusive: "doubt" };

function releasesView(state) {
  const reasons = (release) => findings.filter((finding) => finding.Release === release.Name && needsAttention(finding));
  const words = (release) => searchable(release.Name, release.File, release.Verdict, release.Detail, reasons(release).map((finding) => finding.words),
    rows.filter((row) => row.Release === release.Name).map((row) => row.Objects.map((object) => object.ID)));
  const ran = new Set(rows.map((row) => row.Release));
  const line = (release) => [
    [ran.has(release.Name) ? link({ view: "findings", release: release.Name }, release.Name) : release.Name, h("small", {}, release.File)],
    h("strong", { class: releaseTones[release.Verdict] || "doubt" }, release.Verdict),
    [reasons(release).slice(0, 3).map((finding) => h("p", {}, `${finding.Objects[0]}: ${finding.Title}`)), h(release.HasRun ? "small" : "p", {}, withCode(release.Detail))]];
  return {
    title: "The releases, the worst first",
    lead: quiet("NOT CHECKED means that hookdiff could not run the release, and knows nothing about it. Choose a release to see its findings."),
    filters: ["text"],
    draw() {
      const [shown, rest] = firstOf(data.Releases.filter((release) => matches(release.words ??= words(release), state.text)), state, "release", data.Releases.length);
      return [table("Releases", ["Release", "Verdict", "Why"], shown.map(line)), rest];
    },
  };
}

function findsView(state) {
  const finds = list(data.Finds);
  const card = (find) => h("article", { class: "card" },
    h("h3", {}, find.Sentence),
    h("p", {}, find.Details),
    quiet(`${find.Harm}. The scenario is ${find.Name}.`),
    rowsByName.has(find.Name) && h("p", {}, rowLink(rowsByName.get(find.Name), { left: find.Columns[0], right: find.Columns[1] }, "See the timelines and the chart")),
    folded(data.IsComparison ? "The command that writes its evidence" : "The command that runs it", () => h("pre", {}, find.Rerun)));
  return {
    title: "What was found, the worst first",
    lead: quiet(`Each is the smallest ${data.IsComparison ? "scenario" : "generated chart"} that showed the difference, and has been confirmed by repeats.`),
    filters: ["text"],
    draw() {
      const [shown, rest] = firstOf(finds.filter((find) => matches(searchable(Object.values(find)), state.text)), state, "find", finds.length);
      return [shown.map(card), rest];
    },
  };
}

const shownEngines = (state) => engines.filter((engine) => !state.engine || engine.Name === state.engine);
const cellOf = (row, engine) => row.Cells.find((cell) => cell.Engine === engine.Name);

function matrixCell(row, engine) {
  const cell = cellOf(row, engine);
  if (!cell) return h("span", { class: "quiet" }, "not run");
  const isOdd = cell.Verdict !== "as expected" && cell.Verdict !== cell.Seen;
  const first = row.Cells[0];
  const marked = Boolean(cell.Class && first.Class) && cell.Class !== first.Class;
  const apart = marked && cell.Seen === first.Seen && h("small", {}, cell.Partings[first.Engine]?.Sentence || "Its usual result is another.");
  return { marked, content: [cell.Seen, apart, isOdd && h("p", {}, h("strong", {}, cell.Verdict))] };
}

function matrixView(state) {
  const order = ["not as expected", "inconclusive"];
  const weight = (row) => (order.includes(row.Verdict) ? order.indexOf(row.Verdict) : order.length);
  const isWanted = (row) => (!state.differs || row.Differences.length > 0) && (!state.tag || list(row.Tags).includes(state.tag)) &&
    (!state.kind || row.Kind === state.kind) && matches(row.words, state.text);
  const isJudged = !data.IsCheck && !data.IsExploration;
  const line = (row) => [
    [rowLink(row, { left: state.engine }), isJudged && h("p", { class: verdictTones[row.Verdict] }, row.Verdict), !data.IsExploration && h("small", {}, withCode(row.Claim)),
      row.Kind && h("small", {}, "Kind: ", link({ view: "matrix", kind: row.Kind }, row.Kind))],
    ...shownEngines(state).map((engine) => matrixCell(row, engine))];
  return {
    title: "Where the tools differ",
    lead: quiet("Each cell says what a user of that tool would see. A shaded cell behaves differently from the first tool of its row.",
      isJudged && ` A scenario is “as expected” if ${data.IsComparison ? "both builds did the same" : "every tool did what earlier runs recorded"}, even where that is to fail.`),
    filters: ["text", list(data.Kinds).length > 0 && "kind", list(data.Tags).length > 0 && "tag", engines.length > 1 && "engine", "differs"],
    draw() {
      const [shown, rest] = firstOf(rows.filter(isWanted).sort((a, b) => weight(a) - weight(b)), state, data.IsCheck ? "run" : "scenario", rows.length);
      return [table("Matrix", [data.IsCheck ? "Chart" : "Scenario", ...shownEngines(state).map((engine) => engine.Title)], shown.map(line)), rest];
    },
  };
}
