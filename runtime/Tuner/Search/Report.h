//===- Report.h - What a run did, for people and programs -------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_REPORT_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_REPORT_H

#include "runtime/Tuner/Search/ProcessBackend.h"
#include "runtime/Tuner/Search/Scheduler.h"

namespace autotune {

struct SymbolReport {
  int64_t min = 0, max = 0, divisor = 1, sample = 0;
};

void describeFields(SymbolReport &symbol, auto &&field) {
  field("min", symbol.min);
  field("max", symbol.max);
  field("divisor", symbol.divisor);
  field("sample", symbol.sample);
}

struct KernelReport {
  std::string name;
  std::string location;
  int64_t uses = 0;
  bool isFromDatabase = false;
  TuningResult result;
  /// As in `Work`.
  double bytes = 0, flops = 0;
  std::string factorType;
  /// The calls that work on constants and run once. `uses` has the others.
  int64_t initUses = 0;
  /// The kernel's `autotune.kind`, and whether it takes sizes at run time.
  std::string kind;
  bool isDynamic = false;
  std::vector<SymbolReport> symbols;
  /// For a variant, the kernel that it stands in for, and the largest size at
  /// which it does.
  std::string variantOf;
  std::optional<int64_t> limit;
  /// If its sizes vary, the one at which it was measured.
  std::optional<int64_t> size;
  /// The kernels that the program calls in its place.
  std::vector<std::string> parts;
};

struct HostOpReport {
  std::string location;
  std::string reason;
};

struct Report {
  double seconds = 0;
  std::vector<Worker::Usage> workers;
  std::vector<DeviceUsage> devices;
  std::vector<KernelReport> kernels;
  std::vector<HostOpReport> leftOnHost;
};

/// The format is described in docs/reference.md.
void printJsonReport(const Report &report, llvm::raw_ostream &os,
                     unsigned indent = 2);

/// One file that needs no network. It holds the JSON report and the trace.
void printHtmlReport(const Report &report, const Timeline &timeline,
                     llvm::raw_ostream &os);

/// A sentence for each generator of which candidates were tried and all failed,
/// with the first reason.
std::vector<std::string> describeFailedGenerators(const TuningResult &result);

/// A row for each kernel, then the ops left on the host and the totals.
void printSummary(const Report &report, llvm::raw_ostream &os);

using TableRow = std::vector<std::string>;
/// The first two columns and the last are text, and the others numbers.
void printTable(llvm::ArrayRef<TableRow> rows, llvm::raw_ostream &os);

/// `1 kernel`, `2 kernels`.
std::string countOf(size_t count, llvm::StringRef noun);

/// Prints a time with a fitting unit.
std::string formatMicroseconds(double microseconds);

/// A line on standard error that is redrawn in place, if that is a terminal.
class ProgressLine {
public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  void update(const Progress &progress);
  void clear();
  /// Makes the next update show, whatever its time.
  void restart() { nextUpdate = 0; }

  /// If set, it gets the text instead.
  std::function<void(llvm::StringRef)> redirect;

private:
  bool isShown = false;
  double nextUpdate = 0;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_REPORT_H
