// The page's sections.

const { report, trace } = JSON.parse(document.getElementById("data").textContent);
const listed = report.kernels.map((kernel, index) => ({ ...kernel, index, winner: kernel.candidates[kernel.selected] }));
const variants = groupBy(listed.filter((each) => each.variant_of), (each) => each.variant_of);
// A call runs one variant. The one that ends the first ladder stands for them all.
const findStandIn = (all) => all.find((each) => !each.limit && !isConfined(each)) ?? all.at(-1);
const countsInTotal = (kernel) => kernel.variant_of
  ? kernel === findStandIn(variants.get(kernel.variant_of)) : !variants.has(kernel.name);
const kernels = listed.map((kernel) => (
  { ...kernel, total: countsInTotal(kernel) ? (kernel.winner?.median_us ?? 0) * kernel.uses : 0 }
)).sort((a, b) => b.total - a.total);
const total = sum(kernels.map((each) => each.total));
const isOnCpu = kernels.some((each) => each.winner?.device?.startsWith("host"));

// The larger of the two shares, since that limit is the one that binds.
function describeLimit({ compute_share: compute = 0, bandwidth_share: bandwidth = 0, slow }) {
  if (!compute && !bandwidth) return "";
  const text = `${formatShare(Math.max(compute, bandwidth))} of ${compute > bandwidth ? "compute" : "bandwidth"}`;
  return slow ? make("span", { class: "error" }, `slow: ${text}`) : text;
}

function summarizeKernel(kernel) {
  const { winner, candidates: [guess] } = kernel;
  const link = make("a", { href: `#kernel-${kernel.index}` }, kernel.name);
  link.onclick = () => { document.getElementById(`kernel-${kernel.index}`).open = true; };
  const isTimed = winner?.median_us > 0;
  return [
    link, kernel.uses || (kernel.parts ? "parts" : kernel.init_uses ? "init" : 0),
    isTimed ? formatTime(winner.median_us) : winner ? "not measured" : make("span", { class: "error" }, "failed"),
    isTimed ? [makeBar(kernel.total / kernels[0].total, 130), formatShare(kernel.total / total || 0)] : "",
    isTimed && guess.median_us && guess.device === winner.device
      ? `${(guess.median_us / winner.median_us).toFixed(2)}×` : "",
    describeLimit(kernel), winner?.generator ?? ""];
}

const devices = [...groupBy(report.devices, (each) => each.name)].map(([name, group]) => `${group.length} × ${name}`);
document.body.append(make("main", {},
  make("h1", {}, "mlir-autotune"),
  make("p", {}, [
    `${countOf(kernels.length, "kernel")}${total ? `, ${formatTime(total)} in all${isOnCpu ? " on the CPU" : ""}` : ""}`,
    `${countOf(sum(report.devices.map((each) => each.measured)), "candidate")} run`,
    `tuned in ${report.seconds.toFixed(1)} s`, ...devices].join(" · ")),
  make("h2", {}, "Where the time goes"),
  makeTable(["Kernel", "#Uses", isOnCpu ? "#CPU time" : "#Time", "Share", "#Over first guess", "#Of the GPU's limit", "Generator"],
    kernels.filter((each) => countsInTotal(listed[each.index])).map(summarizeKernel)),
  variants.size === 0 ? [] : [
    make("h2", {}, "Time against size"),
    make("p", {}, "A call runs the first variant that serves its size, unless another's estimate is clearly better. ",
      "The table above has each kernel at its largest measured size."),
    [...variants].map(([name, group]) => describeVariants(name, group))],
  report.left_on_host.length === 0 ? [] : [
    make("h2", {}, "Left on the host"),
    makeTable(["Source", "Why"], report.left_on_host.map((each) => [each.location, each.reason]))],
  make("h2", {}, "Candidates"),
  make("p", {}, "To see one's code, run ", make("code", {}, "mlir-autotune dump IN --kernel=NAME --candidate=N -o FOLDER"),
    " with this run's flags. Plots and knobs show each candidate's first samples. The finalists then raced, ",
    "which chose the winner and gave the time above."),
  kernels.map((each, rank) => describeKernel(each, rank === 0 || Boolean(each.error))),
  make("h2", {}, "Timeline"),
  plotTimeline(trace.traceEvents)));
