//===- HtmlReport.cpp - The report as one page ----------------------------===//

#include "runtime/Tuner/Search/Report.h"

#include "llvm/ADT/StringExtras.h"

using namespace autotune;
using namespace llvm;

/// The files of `Page/`, which the build joins.
constexpr StringLiteral kPage =
#include "runtime/Tuner/Search/ReportPage.inc"
    ;

void autotune::printHtmlReport(const Report &report, const Timeline &timeline,
                               raw_ostream &os) {
  std::string data;
  raw_string_ostream json(data);
  json << "{\"report\": ";
  printJsonReport(report, json, /*indent=*/0);
  json << ", \"trace\": ";
  timeline.printTrace(json);
  json << "}";

  auto [before, after] = kPage.split("{{data}}");
  os << before;
  // JSON has `<` only inside strings, where it could end the script element.
  interleave(split(data, '<'), os, "\\u003c");
  os << after;
}
