//===- Timeline.h - Who did what, and when ----------------------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_SEARCH_TIMELINE_H
#define AUTOTUNE_RUNTIME_TUNER_SEARCH_TIMELINE_H

#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <vector>

namespace autotune {

class Timeline {
public:
  using Clock = std::chrono::steady_clock;

  struct Row {
    enum class Kind : uint8_t { Parent, Worker, Device };
    Kind kind = Kind::Parent;
    size_t number = 0;
    std::string name = "parent";

    friend auto operator<=>(const Row &, const Row &) = default;
  };

  /// The spans of a row are apart, or one lies inside the other.
  struct Span {
    Row row;
    /// `start`, `compile`, `measure`, `phase` or `parent`.
    std::string category;
    std::string name;
    std::string detail;
    /// Seconds since the run began.
    double start = 0;
    double end = 0;
  };

  /// A span of the parent, for as long as the object lives.
  class Step {
  public:
    Step(Timeline &timeline, std::string name);
    Step(const Step &) = delete;
    ~Step();

  private:
    Timeline &timeline;
    Span span;
  };

  double toSeconds(Clock::time_point time) const {
    return std::chrono::duration<double>(time - origin).count();
  }
  double now() const { return toSeconds(Clock::now()); }

  void add(Span span) { spans.push_back(std::move(span)); }

  /// Prints Chrome's trace event format, with a thread for each row.
  void printTrace(llvm::raw_ostream &os) const;

private:
  Clock::time_point origin = Clock::now();
  std::vector<Span> spans;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_SEARCH_TIMELINE_H
