//===- Report.cpp - What a run did, for people and programs ---------------===//

#include "runtime/Tuner/Search/Report.h"

#include "runtime/Tuner/Search/Roofline.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace autotune;
using namespace llvm;

/// Leaves out the fields that do not apply to the trial's status.
static void print(const Trial &trial, json::OStream &out) {
  auto ifOk = [&](double time) {
    return trial.status == Status::Ok ? json::Value(time) : nullptr;
  };
  if (trial.aloneUs != 0)
    out.attribute("alone_us", trial.aloneUs);
  if (!trial.detail.empty())
    out.attribute("detail", toUtf8(trial.detail));
  out.attribute("device",
                trial.device.empty() ? nullptr : toJson(trial.device));
  if (trial.isInherited)
    out.attribute("from_db", true);
  out.attribute("generator", toUtf8(trial.candidate.generator));
  out.attributeObject("knobs", [&] {
    for (const auto &[name, value] : trial.candidate.knobs)
      out.attribute(toUtf8(name), value);
  });
  out.attribute("median_us", ifOk(trial.medianUs));
  if (trial.registers.count != 0) {
    out.attribute("registers", trial.registers.count);
    out.attribute("spill_bytes", trial.registers.spillBytes);
  }
  out.attribute("spread_us", ifOk(trial.spreadUs));
  out.attribute("status", getName(trial.status));
}

static void print(const KernelReport &kernel, const Roofline &roofline,
                  json::OStream &out) {
  const TuningResult &result = kernel.result;
  out.attribute("name", toUtf8(kernel.name));
  out.attribute("location", toUtf8(kernel.location));
  out.attribute("kind", kernel.kind);
  if (kernel.isDynamic)
    out.attribute("dynamic", true);
  if (!kernel.symbols.empty())
    out.attribute("symbols", toJson(kernel.symbols));
  if (!kernel.variantOf.empty())
    out.attribute("variant_of", toUtf8(kernel.variantOf));
  if (kernel.size)
    out.attribute("size", *kernel.size);
  if (kernel.limit)
    out.attribute("limit", *kernel.limit);
  if (!kernel.parts.empty())
    out.attribute("parts", toJson(kernel.parts));
  out.attribute("uses", kernel.uses);
  out.attribute("init_uses", kernel.initUses);
  out.attribute("bytes", kernel.bytes);
  out.attribute("flops", kernel.flops);
  out.attribute("factor_type", kernel.factorType);
  if (roofline.compute > 0)
    out.attribute("compute_share", roofline.compute);
  if (roofline.bandwidth > 0)
    out.attribute("bandwidth_share", roofline.bandwidth);
  if (roofline.isSlow)
    out.attribute("slow", true);
  out.attribute("from_db", kernel.isFromDatabase);
  if (result.error.empty()) {
    out.attribute("selected", result.selected);
  } else {
    out.attribute("selected", nullptr);
    out.attribute("error", toUtf8(result.error));
  }
  if (!result.whyUnchecked.empty())
    out.attribute("unchecked", result.whyUnchecked);
  out.attributeArray("candidates", [&] {
    for (const Trial &trial : result.trials)
      out.object([&] { print(trial, out); });
  });
}

/// Streams, since a model's candidates take hundreds of megabytes as one tree.
void autotune::printJsonReport(const Report &report, raw_ostream &os,
                               unsigned indent) {
  json::Array devices, leftOnHost;
  for (const auto &[device, measured] : report.devices)
    devices.push_back(json::Object{{"id", getDeviceId(device)},
                                   {"name", toUtf8(device.model)},
                                   {"uuid", device.uuid},
                                   {"arch", device.arch},
                                   {"processors", device.processors},
                                   {"clock_hz", device.clockHz},
                                   {"bytes_per_second", device.bytesPerSecond},
                                   {"measured", measured}});
  for (const HostOpReport &op : report.leftOnHost)
    leftOnHost.push_back(json::Object{{"location", toUtf8(op.location)},
                                      {"reason", toUtf8(op.reason)}});
  json::OStream out(os, indent);
  out.object([&] {
    out.attribute("schema", 1);
    out.attribute("seconds", report.seconds);
    out.attribute("workers", toJson(report.workers));
    out.attribute("devices", std::move(devices));
    out.attributeArray("kernels", [&] {
      for (auto [kernel, roofline] :
           zip_equal(report.kernels, Roofline::list(report))) {
        out.objectBegin();
        print(kernel, roofline, out);
        out.objectEnd();
      }
    });
    out.attribute("left_on_host", std::move(leftOnHost));
  });
  os << "\n";
}

std::string autotune::formatMicroseconds(double microseconds) {
  if (microseconds < 1e3)
    return formatv("{0:f1} us", microseconds);
  if (microseconds < 1e6)
    return formatv("{0:f2} ms", microseconds / 1e3);
  return formatv("{0:f2} s", microseconds / 1e6);
}

static TableRow makeRow(const KernelReport &kernel) {
  const Trial &winner = kernel.result.trials[kernel.result.selected];
  const Trial &guess = kernel.result.trials.front();
  std::string time = "not measured", gain = "-";
  if (winner.status == Status::Ok) {
    time = formatMicroseconds(winner.medianUs);
    if (StringRef(winner.device).starts_with("host"))
      time += " (CPU)";
    if (guess.status == Status::Ok && guess.device == winner.device &&
        winner.medianUs > 0)
      gain = formatv("{0:f2}x", guess.medianUs / winner.medianUs);
  }
  return {kernel.name,
          sys::path::filename(kernel.location).str(),
          !kernel.parts.empty() ? "parts"
          : kernel.uses == 0 && kernel.initUses > 0
              ? "init"
              : std::to_string(kernel.uses),
          time,
          gain,
          toString(winner.candidate)};
}

void autotune::printTable(ArrayRef<TableRow> rows, raw_ostream &os) {
  std::vector<size_t> widths(rows.front().size());
  for (const TableRow &row : rows)
    for (auto [width, cell] : zip_equal(widths, row))
      width = std::max(width, cell.size());
  for (const TableRow &row : rows) {
    for (size_t column = 0; column + 1 < row.size(); ++column) {
      bool isNumber = column >= 2;
      os << (isNumber ? right_justify : left_justify)(row[column],
                                                      widths[column])
         << "  ";
    }
    os << row.back() << "\n";
  }
}

std::string autotune::countOf(size_t count, StringRef noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::string>
autotune::describeFailedGenerators(const TuningResult &result) {
  MapVector<StringRef, std::vector<const Trial *>> failures;
  for (const Trial &trial : result.trials)
    if (isFailure(trial.status))
      failures[trial.candidate.generator].push_back(&trial);
  for (auto [index, trial] : enumerate(result.trials))
    if (trial.status == Status::Ok || index == result.selected)
      failures.erase(trial.candidate.generator);

  std::vector<std::string> sentences;
  for (const auto &[generator, failed] : failures)
    sentences.push_back(
        formatv("every candidate of '{0}' that was tried has failed ({1}), so "
                "this kernel may be slow; "
                "the first, {2}, is {3}: {4}",
                generator, failed.size(), toString(failed.front()->candidate),
                getName(failed.front()->status), failed.front()->detail));
  return sentences;
}

void autotune::printSummary(const Report &report, raw_ostream &os) {
  std::vector<TableRow> rows{
      {"kernel", "source", "uses", "time", "gain", "winner"}};
  size_t stored = 0, measured = 0, failed = 0;
  for (const KernelReport &kernel : report.kernels) {
    rows.push_back(makeRow(kernel));
    stored += kernel.isFromDatabase;
    for (const Trial &trial : kernel.result.trials) {
      measured += !trial.isInherited && trial.status == Status::Ok;
      failed += !trial.isInherited && isFailure(trial.status);
    }
  }
  if (!report.kernels.empty())
    printTable(rows, os);
  for (auto [kernel, roofline] :
       zip_equal(report.kernels, Roofline::list(report)))
    if (roofline.isSlow)
      os << formatv("{0}: {1} is slow: it reaches {2:P1} of the GPU's "
                    "bandwidth, and {3:P1} of its compute\n",
                    kernel.location, kernel.name, roofline.bandwidth,
                    roofline.compute);
  for (const HostOpReport &op : report.leftOnHost)
    os << op.location << ": left on the host: " << op.reason << "\n";

  os << countOf(report.kernels.size(), "kernel");
  if (stored)
    os << " (" << stored << " from the database)";
  os << ", " << countOf(measured, "candidate") << " measured";
  if (failed)
    os << ", " << failed << " failed";
  os << formatv(", {0:f2} s\n", report.seconds);
}

void ProgressLine::update(const Progress &progress) {
  if (progress.seconds < nextUpdate)
    return;
  nextUpdate = progress.seconds + 0.1;
  std::string text =
      formatv("tuning: {0}/{1} kernels, {2} tried, {3:f1} s",
              progress.kernelsDone, progress.kernels,
              countOf(progress.candidatesTried, "candidate"), progress.seconds);
  if (redirect)
    return redirect(text);
  isShown = sys::Process::StandardErrIsDisplayed();
  if (isShown)
    errs() << "\r\033[K" + text;
}

void ProgressLine::clear() {
  if (std::exchange(isShown, false))
    errs() << "\r\033[K";
}
