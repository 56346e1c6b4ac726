// What is wrong, and what to do: the findings of a check.

function excerpt(source, line) {
  const lines = source.text.split("\n");
  const first = Math.max(0, line - 3);
  return h("pre", {}, lines.slice(first, line + 11).map((text, i) =>
    h(first + i + 1 === line ? "mark" : "span", {}, `${String(first + i + 1).padStart(4)}  ${text}`)));
}

function templateOf(row, template, line, file) {
  const source = sourceOf(row, template);
  const hasLine = source?.text.split("\n")[(line || 1) - 1];
  return template && [h("p", {}, "Its template is at ", h("code", {}, `${file || template}:${line || 1}`), source?.outline && hasLine ? ", here without its values:" : "."),
    hasLine && excerpt(source, line || 1)];
}

function diff(lines, showsRemovals) {
  const tone = (line) => (/^\+(?!\+\+)/.test(line) ? "good" : /^-(?!--)/.test(line) && showsRemovals && "bad");
  return h("pre", {}, lines.map((line) => h("span", { class: tone(line) }, line || " ")));
}

function provenFix(fix) {
  return [h("p", {}, withCode(fix.title), ". It is in ", h("code", {}, fix.file), ", beside this page:"), diff(fix.text.trimEnd().split("\n"), fix.file.endsWith(".patch"))];
}

function advice(finding) {
  const change = ({ ID, Lines }) => {
    const object = finding.row?.objects.get(ID);
    return [h("p", {}, ID ? objectLink(finding.row, ID) : "The Application", object?.Template && [", in ", h("code", {}, `${object.Template}:${object.Line || 1}`)]),
      Lines && diff(Lines, true)];
  };
  const remedy = (one) => [h("p", {}, h("strong", {}, "One way: "), withCode(one.Title), ". ", one.Cost && ["Its cost: ", one.Cost]), list(one.Changes).map(change)];
  const [first, ...others] = list(finding.Remedies);
  return [h("p", {}, withCode(finding.Advice)), first && remedy(first), others.length > 0 && folded(count(others.length, "other way"), () => others.map(remedy))];
}

// livesOf has what each tool did to every object that the finding concerns.
function livesOf(finding) {
  const objects = objectsOf(finding).map((id) => finding.row?.objects.get(id)).filter(Boolean);
  const headings = ["Object", ...engines.map((engine) => engine.Title)];
  return objects.length > 0 && finding.row.Cells.length > 0 &&
    folded(`All events of ${count(objects.length, "object")} that it concerns`, () => table("Objects", headings, objects.map((object) => objectLine(object, {}))));
}

function findingCard(finding) {
  const row = finding.row;
  const proofLine = (proof) => h("li", {}, objectLink(row, proof.ID, { engine: proof.Column, step: proof.Step }, proof.Text));
  const part = (title, content) => [h("p", {}, h("strong", {}, title)), content];
  return h("article", { class: `card is-${finding.Accepted ? "accepted" : finding.Severity}` },
    h("h4", {}, objectLink(row, finding.Objects[0]), `: ${finding.Title}`),
    quiet(h("span", { class: finding.Severity }, finding.Severity), ` by the rule ${finding.Rule}`, finding.Release && `, in the release ${finding.Release}`),
    h("p", {}, withCode(finding.Message)),
    finding.Accepted && h("p", {}, h("strong", {}, "You have accepted this: "), finding.Accepted),
    finding.Proof.length > 0 && part("The events that show it", h("ul", {}, finding.Proof.map(proofLine))),
    livesOf(finding),
    templateOf(row, finding.Template, finding.Line, finding.File),
    list(finding.Proven).length > 0
      ? part("A fix that real runs have proven", finding.Proven.map(provenFix))
      : finding.Advice && part("Advice, which has not been run", advice(finding)),
    h("p", {}, joined([row && rowLink(row, { left: list(finding.Columns)[0], focus: finding.Objects[0] }, "See it on the timeline"),
      finding.Page && webLink(finding.Page, "read why this happens")].filter(Boolean))));
}

const findingGroups = [
  ["Errors", "A step breaks, or data or a credential is lost.", (f) => needsAttention(f) && f.Severity === "error" && !f.OnlyCompared],
  ["Warnings", "These do less harm, or rest on a guess about the chart's own code.", (f) => needsAttention(f) && f.Severity === "warning" && !f.OnlyCompared],
  ["Only under another tool", "The tool that deploys the release does not show these, so they do not fail the check.", (f) => needsAttention(f) && f.OnlyCompared],
];

function findingsView(state) {
  const own = findings.filter((finding) => !state.release || finding.Release === state.release);
  const release = list(data.Releases).find((each) => each.Name === state.release);
  if (release && !release.HasRun) {
    return { title: release.Name, lead: h("p", { class: "notice" }, `${release.Verdict}: `, withCode(release.Detail)), draw: () => quiet("It did not run, so nothing is known of it.") };
  }
  const next = release ? release.Next : data.Next;
  const isInDoubt = release ? release.Verdict === "INCONCLUSIVE" : data.ExitCode > 1;
  const releaseRows = rows.filter((row) => state.release && row.Release === state.release);
  const draw = () => {
    const [shown, rest] = firstOf(own.filter((finding) => matches(finding.words, state.text)), state, "finding", own.length);
    const harmless = shown.filter((finding) => !needsAttention(finding));
    const group = ([title, meaning, belongs]) => shown.some(belongs) && [h("h3", {}, title), quiet(meaning), shown.filter(belongs).map(findingCard)];
    const others = () => [h("h3", {}, "Harmless or accepted"), harmless.map(findingCard)];
    const clean = !own.some(needsAttention) && h("p", {}, "Nothing harmful was found in the steps that ran.");
    return [isInDoubt ? h("p", { class: "notice" }, "Not all of it gave a result that can be trusted. ", release?.Detail) : clean, findingGroups.map(group),
      harmless.length > 0 && (state.text ? others() : folded(`${count(harmless.length, "finding")}, harmless or accepted`, others)), own.length > 0 && rest];
  };
  return {
    title: state.release ? `What is wrong in ${state.release}` : "What is wrong, and what to do",
    lead: [next && own.some(needsAttention) && h("p", {}, withCode(next)),
      releaseRows.length > 0 && h("p", {}, "What each tool did: ", joined(releaseRows.map((row) => rowLink(row))))],
    filters: own.length > 3 ? ["text"] : [],
    draw,
  };
}
