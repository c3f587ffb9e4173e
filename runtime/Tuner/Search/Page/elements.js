// Elements and numbers. Strings only ever become text nodes, never markup.

const SHAPES = new Set(["svg", "line", "circle", "rect", "text", "title"]);

function make(tag, attributes, ...children) {
  const element = SHAPES.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(Infinity)) element.append(child);
  return element;
}

// A heading that begins with `#` is for a column of numbers.
function makeTable(headings, rows) {
  const cell = (tag, content, column) =>
    make(tag, headings[column].startsWith("#") ? { class: "number" } : {}, content);
  return make("table", {},
    make("tr", {}, headings.map((each, column) => cell("th", each.replace("#", ""), column))),
    rows.map((row) => make("tr", {}, row.map((each, column) => cell("td", each, column)))));
}

const makeBar = (share, width) => make("span", { class: "bar", style: `width:${share * width}px` });
const getColor = (index) => `var(--c${index % 5})`;
const formatShare = (share) => `${(100 * share).toFixed(share < 0.1 ? 1 : 0)}%`;
const countOf = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function formatTime(us) {
  if (us < 1e3) return `${us.toFixed(1)} µs`;
  return us < 1e6 ? `${(us / 1e3).toFixed(2)} ms` : `${(us / 1e6).toFixed(2)} s`;
}

function groupBy(items, getKey) {
  const groups = new Map();
  for (const item of items) {
    const key = getKey(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
