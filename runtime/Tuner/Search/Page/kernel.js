// One kernel: its candidates, its knobs and its failures.

const describeCandidate = ({ generator, knobs }) =>
  [generator, ...Object.entries(knobs).map(([name, value]) => `${name}=${value}`)].join(" ");

// A race slows a GPU down, so finalists are shown with their time before it.
const getTime = (candidate) => Math.max(candidate.alone_us ?? candidate.median_us, 1e-3);

function plotCandidates(timed, winner) {
  const [width, height, left, top, bottom] = [640, 230, 64, 24, 22];
  const low = getTime(timed[0]) / 1.02, high = Math.min(getTime(timed.at(-1)) * 1.02, 2 * low);
  const toY = (us) => height - bottom - (height - bottom - top) *
    Math.log(Math.min(Math.max(us, low), high) / low) / Math.log(high / low);
  const generators = [...new Set(timed.map((each) => each.generator))];
  const ticks = [0, 1, 2, 3, 4].map((step) => low * (high / low) ** (step / 4));
  let legendX = left;
  return make("svg", { viewBox: `0 0 ${width} ${height}`, class: "candidates" },
    ticks.map((us) => [
      make("line", { class: "grid", x1: left, x2: width, y1: toY(us), y2: toY(us) }),
      make("text", { x: left - 6, y: toY(us) + 4, "text-anchor": "end" }, formatTime(us))]),
    generators.map((name, index) => {
      const x = legendX;
      legendX += 7 * name.length + 20;
      return make("text", { x, y: 12, style: `fill:${getColor(index)}` }, `● ${name}`);
    }),
    timed.map((each, rank) => {
      const x = left + (width - left) * (rank + 0.5) / timed.length, us = getTime(each);
      const color = getColor(generators.indexOf(each.generator));
      const outline = each === winner ? ";stroke:var(--ink);stroke-width:2"
        : us > high ? `;fill-opacity:0;stroke:${color}` : "";
      return [
        make("line", { x1: x, x2: x, y1: toY(us - each.spread_us / 2), y2: toY(us + each.spread_us / 2),
                       style: `stroke:${color}` }),
        make("circle", { cx: x, cy: toY(us), r: each === winner ? 5 : 3, style: `fill:${color}${outline}` },
          make("title", {}, `${each.index}: ${describeCandidate(each)}\n` +
            `${formatTime(us)}, spread ${formatTime(each.spread_us)}, on ${each.device}`))];
    }),
    make("text", { x: left, y: height - 5 },
      "Fastest first. Ringed: the winner. Hollow: off the scale. Whiskers: the interquartile range."));
}

// Compares the best candidate with each value of a knob, within the winner's generator.
function tabulateKnobs(timed, winner) {
  const peers = timed.filter((each) => each.generator === winner.generator);
  const rows = Object.keys(winner.knobs).map((name) => {
    const bests = [...groupBy(peers, (each) => each.knobs[name]).values()].map((group) => group[0]);
    return { name, bests, loss: getTime(bests.at(-1)) / getTime(bests[0]) - 1 };
  }).filter(({ bests }) => bests.length > 1).sort((a, b) => b.loss - a.loss);
  return rows.length === 0 ? [] : [
    makeTable(["Knob", "#Best", "#Worst", "Cost of the worst"], rows.map(({ name, bests, loss }) => [
      name, bests[0].knobs[name], bests.at(-1).knobs[name],
      [makeBar(loss / (rows[0].loss || 1), 90), formatShare(loss)]])),
    make("p", {}, "Each value is judged by the fastest measured candidate that has it.")];
}

function tabulateFailures(candidates) {
  const groups = groupBy(candidates.filter((each) => each.detail), (each) => each.status + each.detail);
  return groups.size === 0 ? [] : [
    make("h3", {}, "Failed or ruled out"),
    makeTable(["Status", "#Count", "First", "Why"], [...groups.values()].map((group) => [
      make("span", { class: "error" }, group[0].status), group.length,
      make("code", {}, `${group[0].index}: ${describeCandidate(group[0])}`),
      make("code", {}, group[0].detail)]))];
}

function describeKernel(kernel, isOpen) {
  const candidates = kernel.candidates.map((each, index) => ({ ...each, index }));
  const winner = candidates[kernel.selected];
  const timed = candidates.filter((each) => each.status === "ok").sort((a, b) => getTime(a) - getTime(b));
  return make("details", { id: `kernel-${kernel.index}`, ...(isOpen ? { open: "" } : {}) },
    make("summary", {}, kernel.name),
    make("p", {}, `${kernel.location} · ${timed.length} of ${countOf(candidates.length, "candidate")} timed`,
      kernel.from_db ? " · from the database" : ""),
    winner
      ? make("p", {}, "Winner ", make("code", {}, `${winner.index}: ${describeCandidate(winner)}`))
      : make("p", { class: "error" }, kernel.error),
    winner?.status === "ok"
      ? make("div", { class: "columns" }, plotCandidates(timed, winner), make("div", {}, tabulateKnobs(timed, winner)))
      : [],
    tabulateFailures(candidates));
}
