// All that the reader has chosen is in the address, so that it can be shared, and Back brings it back.

const readAddress = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

function address(state) {
  return "#" + new URLSearchParams(Object.entries(state).filter(([, value]) => value));
}

const link = (state, ...children) => h("a", { href: address(state) }, children);
const rowLink = (row, more = {}, label = row.Name) => link({ view: "scenario", row: row.Name, ...more }, label);
const objectLink = (row, id, more = {}, label = id) => (row?.objects.has(id) ? link({ view: "object", row: row.Name, object: id, ...more }, label) : label);

const showAll = (state, total) => link({ ...state, all: "yes" }, `Show all ${total}`);

// mostRows keeps a list quick to draw, whatever the size of the run.
const mostRows = 60;

// firstOf returns the items to draw, and a link to the rest.
function firstOf(items, state, noun, total, most = mostRows) {
  byID("count").textContent = `${items.length} of ${count(total, noun)}`;
  if (items.length === 0) return [[], quiet(`No ${noun} matches.`)];
  if (state.all || items.length <= most) return [items, null];
  return [items.slice(0, most), h("p", {}, `These are the first ${most}. `, showAll(state, items.length), ", or search.")];
}
