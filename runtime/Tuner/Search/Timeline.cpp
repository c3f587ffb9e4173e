//===- Timeline.cpp - Who did what, and when ------------------------------===//

#include "runtime/Tuner/Search/Timeline.h"

#include "runtime/Tuner/Plan/Json.h"

#include <cmath>

using namespace autotune;
using namespace llvm;

Timeline::Step::Step(Timeline &timeline, std::string name)
    : timeline(timeline),
      span{{}, "parent", std::move(name), "", timeline.now()} {}

Timeline::Step::~Step() {
  span.end = timeline.now();
  timeline.add(std::move(span));
}

static int64_t toMicroseconds(double seconds) {
  return std::llround(seconds * 1e6);
}

void Timeline::printTrace(raw_ostream &os) const {
  std::map<Row, int64_t> threads;
  for (const Span &span : spans)
    threads.try_emplace(span.row);

  json::OStream out(os);
  auto describe = [&](int64_t thread, StringRef name, json::Object arguments) {
    out.value(json::Object{{"ph", "M"},
                           {"pid", 1},
                           {"tid", thread},
                           {"name", name},
                           {"args", std::move(arguments)}});
  };
  out.object([&] {
    out.attributeArray("traceEvents", [&] {
      describe(0, "process_name", json::Object{{"name", "mlir-autotune"}});
      int64_t count = 0;
      for (auto &[row, thread] : threads) {
        thread = ++count;
        describe(thread, "thread_name", json::Object{{"name", row.name}});
        describe(thread, "thread_sort_index",
                 json::Object{{"sort_index", thread}});
      }
      for (const Span &span : spans) {
        int64_t start = toMicroseconds(span.start);
        out.value(json::Object{
            {"ph", "X"},
            {"pid", 1},
            {"tid", threads[span.row]},
            {"cat", span.category},
            {"name", toUtf8(span.name)},
            {"ts", start},
            {"dur", toMicroseconds(span.end) - start},
            {"args", json::Object{{"detail", toUtf8(span.detail)}}}});
      }
    });
  });
  os << "\n";
}
