"use strict";

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) if (child || child === 0) node.append(child);
  return node;
}
const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const list = (value) => value || [];
const shorten = (text, limit) => (text.length > limit ? text.slice(0, limit - 1) + "…" : text);

const glyphs = { created: "+", updated: "~", deleting: "…", deleted: "×", succeeded: "✓", failed: "✗", rejected: "!" };
const tones = { succeeded: "good", failed: "bad", rejected: "bad" };
const [labelWidth, column, lane, headroom] = [200, 34, 40, 62];

function eventWords(event) {
  return `${event.ID} ${event.Action}` + (event.Actor ? ` by ${event.Actor}` : "") + (event.Note ? `: ${event.Note}` : "");
}

function lanesOf(cells) {
  const lanes = new Map();
  for (const cell of cells) {
    for (const step of list(cell.Steps)) {
      for (const event of list(step.Events)) lanes.set(event.ID, event.Hook || lanes.get(event.ID) || "");
      for (const blocker of list(step.Blockers)) if (blocker.Needs && !lanes.has(blocker.Needs)) lanes.set(blocker.Needs, null);
    }
  }
  return lanes;
}

function placeEvents(cell) {
  let x = labelWidth;
  const steps = list(cell.Steps).map((step) => {
    const start = x;
    let phase = "";
    let phaseStart = x;
    const phases = [];
    const events = list(step.Events).map((event) => {
      if (event.Phase && event.Phase !== phase) {
        if (phase) x = Math.max(x, phaseStart + 80);
        [phase, phaseStart] = [event.Phase, x];
        phases.push({ name: phase, start: x });
      }
      x += column;
      return { ...event, x: x - column / 2 };
    });
    x = Math.max(x + column / 2, phaseStart + 80, start + 7.5 * (step.Name.length + step.Outcome.length + 3));
    return { ...step, start, end: x, events, phases };
  });
  return { steps, width: x };
}

function drawFrame(layer, placed, lanes, height) {
  for (const step of placed.steps) {
    step.phases.forEach((phase, i) => {
      const end = i + 1 < step.phases.length ? step.phases[i + 1].start : step.end;
      if (i % 2 === 0) layer.append(svg("rect", { class: "band", x: phase.start, y: 24, width: end - phase.start, height: height - 24 }));
      layer.append(svg("text", { class: "quiet", x: phase.start + 5, y: 38 }, phase.name));
    });
    const tone = step.Outcome === "succeeded" ? "good" : /^(failed|stuck)/.test(step.Outcome) ? "bad" : "";
    layer.append(
      svg("line", { class: "edge", x1: step.start, x2: step.start, y1: 2, y2: height }),
      svg("text", { class: `strong ${tone}`, x: step.start + 5, y: 16 }, `${step.Name}: ${step.Outcome}`));
  }
  [...lanes].forEach(([id, hook], i) => {
    const y = headroom + i * lane;
    const role = hook === null ? "never created" : hook ? `hook: ${hook}` : "plain object";
    layer.append(
      svg("line", { class: "rule", x1: 0, x2: placed.width, y1: y, y2: y }),
      svg("text", { x: 0, y: y + 17 }, shorten(id, 29), svg("title", {}, id)),
      svg("text", { class: "quiet", x: 0, y: y + 32 }, shorten(role, 33), svg("title", {}, role)));
  });
}

function drawParting(layer, placed, parting, height) {
  const step = placed.steps[parting.Step];
  const x = parting.Event >= 0 ? step.events[parting.Event].x : step.end - column / 3;
  layer.append(
    svg("rect", { class: "parting", x: x - 14, y: headroom - 3, width: 28, height: height - headroom + 2, rx: 4 }),
    svg("text", { class: "strong", x: x - 6, y: headroom - 8 }, "▼ first difference"));
}

function drawLives(layer, cell, placed, lanes) {
  const rows = new Map([...lanes.keys()].map((id, i) => [id, headroom + i * lane + lane / 2]));
  const born = new Map(list(cell.Setup).filter((id) => rows.has(id)).map((id) => [id, labelWidth]));
  const gone = new Map();
  const marks = [];
  const bar = (id, end) => layer.append(svg("rect", { class: lanes.get(id) ? "bar" : "bar plain", x: born.get(id), y: rows.get(id) - 7, width: end - born.get(id), height: 14, rx: 3 }));
  for (const step of placed.steps) {
    for (const event of step.events) {
      const y = rows.get(event.ID);
      if (event.Action === "created" && !born.has(event.ID)) born.set(event.ID, event.x);
      if (event.Action === "deleted" && born.has(event.ID)) {
        bar(event.ID, event.x);
        born.delete(event.ID);
        gone.set(event.ID, event.x);
      }
      marks.push(svg("g", {}, svg("title", {}, eventWords(event)), svg("circle", { cx: event.x, cy: y, r: 9 }),
        svg("text", { class: `glyph ${tones[event.Action] || ""}`, x: event.x, y: y + 4.5 }, glyphs[event.Action] || "?")));
    }
    for (const blocker of list(step.Blockers).filter((b) => b.Needs && rows.has(b.ID))) {
      const waits = step.events.filter((event) => event.ID === blocker.ID && /created|rejected/.test(event.Action)).pop();
      const [x, y] = [waits ? waits.x : step.end - column, rows.get(blocker.Needs)];
      const from = gone.get(blocker.Needs);
      const path = (from < x ? `M${from} ${y}H${x}` : `M${x} ${y}`) + `V${rows.get(blocker.ID)}`;
      marks.unshift(svg("path", { class: "missing", d: path }));
      marks.push(svg("text", { class: "strong bad", x: x + 10, y: y - 6, "text-anchor": "end" }, from < x ? "gone, but needed" : "not there, but needed"));
    }
  }
  for (const id of born.keys()) bar(id, placed.width);
  for (const mark of marks) layer.append(mark);
}

function drawTimeline(cell, lanes, parting) {
  const placed = placeEvents(cell);
  const height = headroom + Math.max(1, lanes.size) * lane;
  const picture = svg("svg", { width: placed.width + 110, height, role: "img", "aria-label": `Timeline of ${cell.Title}. The same events follow as a list.` });
  drawFrame(picture, placed, lanes, height);
  if (parting) drawParting(picture, placed, parting, height);
  drawLives(picture, cell, placed, lanes);
  return h("div", { class: "chart", tabindex: 0, role: "group", "aria-label": `Timeline of ${cell.Title}` }, picture);
}
