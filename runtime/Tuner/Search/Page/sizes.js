// A kernel whose sizes vary: its variants' times, and the sizes that each serves.

// In a ladder, each variant starts where the one before ends, and the last has no limit.
function findLadders(variants) {
  const ladders = [];
  let start = 1;
  for (const variant of variants) {
    if (start === 1) ladders.push([]);
    ladders.at(-1).push({ ...variant, start });
    start = (variant.limit ?? 0) + 1;
  }
  return ladders;
}

// The variants of a reduction may divide up each symbol's values, and not their product.
const isBounded = (symbol) => symbol.max < 2 ** 16;
const isConfined = ({ limit, symbols = [] }) => !limit && symbols.length > 1 && symbols.some(isBounded);

function describeSizes(variant) {
  const { start, limit, symbols = [] } = variant;
  const spell = (low, high) => high ? `${low} to ${high}` : low > 1 ? `from ${low}` : "any";
  const range = start === 1 && isConfined(variant)
    ? symbols.map((each) => spell(each.min, isBounded(each) && each.max)).join(" × ") : spell(start, limit);
  const divisors = symbols.map((each) => each.divisor);
  return divisors.some((each) => each > 1) ? `${range}, in multiples of ${divisors.join(" × ")}` : range;
}

function plotSizes(ladders) {
  const [width, height, left, top, bottom] = [640, 230, 64, 10, 36];
  const timed = ladders.flat().filter((each) => each.winner?.median_us > 0);
  if (timed.length === 0) return make("p", {}, "No variant was measured.");
  const makeScale = (values, margin, from, to) => {
    const low = Math.min(...values) / margin, high = Math.max(...values) * margin;
    const place = (value) =>
      from + (to - from) * Math.log(Math.min(Math.max(value, low), high) / low) / Math.log(high / low);
    return [place, [0, 1, 2, 3, 4].map((step) => low * (high / low) ** (step / 4))];
  };
  const [toX, sizes] = makeScale(timed.map((each) => each.size), 3, left, width - 24);
  const [toY, times] = makeScale(timed.map((each) => each.winner.median_us), 1.3, height - bottom, top);
  return make("svg", { viewBox: `0 0 ${width} ${height}`, class: "sizes" },
    times.map((us) => [
      make("line", { class: "grid", x1: left, x2: width, y1: toY(us), y2: toY(us) }),
      make("text", { x: left - 6, y: toY(us) + 4, "text-anchor": "end" }, formatTime(us))]),
    sizes.map((size) => make("text", { x: toX(size), y: height - bottom + 14, "text-anchor": "middle" },
      Math.round(size).toLocaleString("en", { notation: "compact" }))),
    ladders.map((ladder, index) => ladder.filter((each) => timed.includes(each)).map((each) => {
      const y = toY(each.winner.median_us), color = getColor(index);
      return [
        each.start === 1 && isConfined(each) ? [] :
          make("line", { x1: toX(each.start), x2: toX(each.limit ?? Infinity), y1: y, y2: y, style: `stroke:${color}` }),
        make("circle", { cx: toX(each.size), cy: y, r: 4, style: `fill:${color}` },
          make("title", {}, `${each.name} at size ${each.size}\n${describeCandidate(each.winner)}`))];
    })),
    make("text", { x: left, y: height - 4 }, "Dots: the time at the measured size. Lines: the sizes that it serves."));
}

function describeVariants(name, variants) {
  const ladders = findLadders(variants);
  const rows = ladders.flatMap((ladder, index) => ladder.map((each) => [
    [make("span", { style: `color:${getColor(index)}` }, "● "), each.name.slice(name.length + 1)],
    describeSizes(each), each.symbols?.map((symbol) => symbol.sample).join(" × ") ?? each.size,
    each.winner?.median_us ? formatTime(each.winner.median_us) : "",
    each.winner ? make("code", {}, describeCandidate(each.winner)) : ""]));
  return [
    make("h3", {}, name),
    make("div", { class: "columns" }, plotSizes(ladders)),
    makeTable(["Variant", "Serves sizes", "#Measured at", "#Time", "Winner"], rows)];
}
