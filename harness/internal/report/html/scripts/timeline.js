// One cell's events from left to right, with a lane for each object. The names stay put while the events scroll.

const glyphs = { created: "+", updated: "~", deleting: "…", deleted: "×", succeeded: "✓", failed: "✗", rejected: "!" };
const tones = { succeeded: "good", failed: "bad", rejected: "bad" };
// page.css has the same headroom.
const [column, headroom] = [28, 46];

// stepWidths gives each step the same room under both tools, so that the two timelines can scroll together. Only the objects that are shown take any.
function stepWidths(pair, objects) {
  const shown = new Set(objects.map((object) => object.ID));
  const width = (step) => Math.max(column * (1 + step.Events.filter((event) => shown.has(event.ID)).length), 8 * (step.Name.length + step.Ending.length + 2));
  return pair[0].Steps.map((_, i) => Math.max(...pair.map((cell) => (cell.Steps[i] ? width(cell.Steps[i]) : 0))));
}

function placeEvents(cell, lanes, widths) {
  let end = 1;
  const steps = cell.Steps.map((step, i) => {
    const start = end;
    let x = start;
    const events = step.Events.map((event) => {
      if (lanes.has(event.ID)) x += column;
      return { ...event, x: x - column / 2 + 4 };
    });
    end += widths[i];
    return { ...step, start, end, events };
  });
  return { steps, width: end };
}

function drawFrame(picture, placed, lanes, height) {
  for (const step of placed.steps) {
    const tone = step.Outcome === "succeeded" ? "good" : broke(step) ? "bad" : "";
    picture.append(
      svg("line", { class: "edge", x1: step.start, x2: step.start, y1: 2, y2: height }),
      svg("text", { class: `strong ${tone}`, x: step.start + 5, y: 16 }, `${step.Name} ${step.Ending}`));
  }
}

// drawAttempts marks where a step is tried again.
function drawAttempts(picture, placed, lanes, height) {
  for (const step of placed.steps) {
    const shown = step.events.filter((event) => lanes.has(event.ID));
    for (const { x } of shown.filter((event, i) => event.Attempt && event.Attempt !== shown[i - 1]?.Attempt)) {
      picture.append(svg("path", { class: "missing", d: `M${x - 14} 20V${height}` }), svg("text", { x: x - 11, y: 28 }, "↻"));
    }
  }
}

// drawParting returns where it is.
function drawParting(picture, placed, parting, height) {
  const { x } = placed.steps[parting.Step].events[parting.Event];
  picture.append(
    svg("rect", { class: "parting", x: x - 13, y: headroom - 3, width: 26, height: height - headroom + 2, rx: 4 }),
    svg("text", { class: "strong", x: x - 6, y: headroom - 8 }, "▼ first difference"));
  return x;
}

function drawBars(picture, row, cell, placed, lanes) {
  const born = new Map(list(cell.Setup).filter((id) => lanes.has(id)).map((id) => [id, 0]));
  const bar = (id, end) => picture.append(svg("rect",
    { class: hookUnder(row.objects.get(id), cell) ? "bar" : "bar plain", x: born.get(id), y: lanes.get(id) - 7, width: end - born.get(id), height: 14, rx: 3 }));
  for (const event of placed.steps.flatMap((step) => step.events).filter((event) => lanes.has(event.ID))) {
    if (event.Action === "created" && !born.has(event.ID)) born.set(event.ID, event.x);
    if (event.Action === "deleted" && born.has(event.ID)) {
      bar(event.ID, event.x);
      born.delete(event.ID);
    }
  }
  for (const id of born.keys()) bar(id, placed.width);
}

// drawNeeds joins an object that waits to the one that it lacks.
function drawNeeds(picture, placed, lanes) {
  const events = placed.steps.flatMap((step) => step.events);
  for (const step of placed.steps) {
    for (const blocker of step.Blockers.filter((b) => lanes.has(b.Needs) && lanes.has(b.ID))) {
      const waits = step.events.findLast((event) => event.ID === blocker.ID && /created|rejected/.test(event.Action));
      const x = waits ? waits.x : step.end - column;
      const y = lanes.get(blocker.Needs);
      const gone = events.findLast((event) => event.ID === blocker.Needs && event.Action === "deleted" && event.x < x);
      picture.append(
        svg("path", { class: "missing", d: `M${gone ? gone.x : x} ${y}H${x}V${lanes.get(blocker.ID)}` }),
        svg("text", { class: "strong bad", x: x + 6, y: y - 12 }, gone ? "gone, but needed" : "not there, but needed"));
    }
  }
}

function drawMarks(picture, placed, lanes) {
  for (const event of placed.steps.flatMap((step) => step.events).filter((event) => lanes.has(event.ID))) {
    const y = lanes.get(event.ID);
    picture.append(svg("g", {},
      svg("title", {}, `${event.ID} ${eventWords(event)}`),
      svg("circle", { cx: event.x, cy: y, r: 9 }),
      svg("text", { class: `glyph ${tones[event.Action] || ""}`, x: event.x, y: y + 4.5 }, glyphs[event.Action] || "?")));
  }
}

// laneLabel starts with the name, since a long kind would leave no room for it.
function laneLabel(view, cell, object) {
  const [kind, ...name] = object.ID.split("/");
  return h("li", { class: view.concerned.includes(object.ID) && "concerned" },
    objectLink(view.row, object.ID, { engine: cell.Engine }, name.join("/") || kind),
    h("small", {}, `${kind}, ${roleWords(object, cell)}`));
}

// drawLanes makes each as high as its label, and returns their middles and the height of all.
function drawLanes(picture, view, labels) {
  const lanes = new Map();
  let top = headroom;
  for (const [i, object] of view.objects.entries()) {
    const height = labels.children[i].offsetHeight;
    if (view.concerned.includes(object.ID)) picture.append(svg("rect", { class: "concerned", x: 0, y: top, width: "100%", height }));
    picture.append(svg("line", { class: "rule", x1: 0, x2: "100%", y1: top, y2: top }));
    lanes.set(object.ID, top + height / 2);
    top += height;
  }
  return [lanes, top];
}

// drawTimeline tells showStep which step is in view.
function drawTimeline(view, cell, parting, showStep) {
  const labels = h("ul", { class: "lanes" }, view.objects.map((object) => laneLabel(view, cell, object)));
  const picture = svg("svg", { height: 1, role: "img", "aria-label": `Timeline of ${cell.Title}. The same events follow as a list.` });
  const chart = h("div", { class: "chart", tabindex: 0, role: "group", "aria-label": `Timeline of ${cell.Title}` }, picture);
  view.charts.push(chart);
  let placed;
  const nameStep = () => showStep(placed.steps.findLast((step) => step.start <= chart.scrollLeft + 2 * column) || placed.steps[0]);
  const draw = () => {
    picture.replaceChildren();
    const [lanes, height] = drawLanes(picture, view, labels);
    placed = placeEvents(cell, lanes, view.widths);
    fill(picture, { width: placed.width + 120, height }, []);
    drawFrame(picture, placed, lanes, height);
    const partsAt = parting && drawParting(picture, placed, parting, height);
    drawAttempts(picture, placed, lanes, height);
    drawBars(picture, view.row, cell, placed, lanes);
    drawNeeds(picture, placed, lanes);
    drawMarks(picture, placed, lanes);
    nameStep();
    return partsAt;
  };
  // The labels have their heights only once they are in the page, and other heights on another screen.
  queueMicrotask(() => {
    const partsAt = draw();
    if (partsAt) chart.scrollTo(partsAt + 120 - chart.clientWidth, 0);
    new ResizeObserver(draw).observe(labels);
  });
  chart.addEventListener("scroll", () => {
    nameStep();
    for (const other of view.charts) {
      if (Math.abs(other.scrollLeft - chart.scrollLeft) > 1) other.scrollLeft = chart.scrollLeft;
    }
  });
  return h("div", { class: "timeline" }, labels, chart);
}
