// How near a kernel comes to what its GPU can do.

// Dense operations of one SM in one clock: tensor cores in 16 bits, f32, f64.
const RATES = {
  sm_70: [1024, 128, 64], sm_75: [1024, 128, 4], sm_80: [2048, 128, 64],
  sm_86: [1024, 256, 4], sm_89: [1024, 256, 4], sm_90a: [4096, 256, 128],
};
const TENSOR_GENERATORS = ["hopper-matmul", "mma-sync", "attention"];

function getPeakFlops(device, kernel, winner) {
  const [tensor, single, double] = RATES[device.arch] ?? [];
  const rate = TENSOR_GENERATORS.includes(winner.generator)
    ? tensor * ({ i8: 2, f32: 0.5 }[kernel.factor_type] ?? 1)
    : kernel.factor_type === "f64" ? double : single;
  return rate * device.processors * device.clock_hz;
}

// The larger of the two shares, since that limit is the one that binds.
function describeLimit(devices, kernel, winner) {
  const device = devices[0];
  if (!device || !winner?.median_us) return "";
  const seconds = winner.median_us / 1e6;
  const [share, limit] = [
    [kernel.flops / seconds / getPeakFlops(device, kernel, winner), "compute"],
    [kernel.bytes / seconds / device.bytes_per_second, "bandwidth"],
  ].filter(([each]) => Number.isFinite(each) && each > 0).sort((a, b) => b[0] - a[0])[0] ?? [];
  return limit ? `${formatShare(share)} of ${limit}` : "";
}
