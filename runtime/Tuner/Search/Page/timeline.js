// The trace: a row for the parent, each worker and each device.

function plotTimeline(events) {
  const rows = events.filter((each) => each.name === "thread_name" && each.ph === "M");
  const spans = events.filter((each) => each.ph === "X" && each.cat !== "phase");
  const [width, left, rowHeight] = [1080, 76, 14];
  const height = rows.length * rowHeight;
  const end = spans.reduce((latest, each) => Math.max(latest, each.ts + each.dur), 1);
  const scale = (width - left) / end;
  const colors = { compile: getColor(0), measure: getColor(1), parent: getColor(2), start: "var(--dim)" };
  return make("svg", { viewBox: `0 0 ${width} ${height + 18}`, class: "timeline" },
    rows.map(({ tid, args }) => make("text", { x: 0, y: tid * rowHeight - 4 }, args.name)),
    spans.sort((a, b) => b.dur - a.dur).map((each) => make("rect", {
      x: left + each.ts * scale, y: (each.tid - 1) * rowHeight,
      width: Math.max(each.dur * scale - 0.5, 0.5), height: rowHeight - 3, style: `fill:${colors[each.cat]}`,
    }, make("title", {}, `${each.cat} ${each.name} ${each.args.detail}\n${formatTime(each.dur)}`))),
    [1, 2, 3, 4].map((step) => make("text",
      { x: left + (width - left) * step / 4, y: height + 12, "text-anchor": "end" }, formatTime(end * step / 4))));
}
