//===- FakeBackend.h - Compilers and devices on a fake clock ----*- C++ -*-===//

#ifndef AUTOTUNE_TEST_UNIT_FAKEBACKEND_H
#define AUTOTUNE_TEST_UNIT_FAKEBACKEND_H

#include "runtime/Tuner/Search/Backend.h"
#include "test/Unit/Helpers.h"

#include <set>

namespace autotune {

/// A candidate's id is its position, and the reference's is -1. A binary is its
/// candidate's id.
class FakeBackend final : public Backend {
public:
  bool hasIdleCompiler() const override { return compiling < compilers; }

  void compile(const TuningTask &task, const Candidate &candidate,
               std::function<void(CompileResult)> onDone) override {
    int id = candidate.generator.empty()
                 ? -1
                 : static_cast<int>(llvm::find(task.candidates, candidate) -
                                    task.candidates.begin());
    ++compiling;
    ++compiles;
    double slowdown = slowToCompile.contains(task.key) ? 5 : 1;
    events.emplace(now + slowdown * getCompileSeconds(id), [=, this] {
      --compiling;
      onDone({uncompilable.contains(id) ? Status::CompileFailed
                                        : Status::NotMeasured,
              "",
              {{},
               std::to_string(twins.contains(id) ? 0 : id),
               {32, spillers.contains(id) ? 4096 : 0}}});
    });
  }

  std::vector<std::string> getIdleDevices() const override {
    std::vector<std::string> idle;
    for (const auto &[name, slowdown] : devices)
      if (!busy.contains(name) && !isStopped)
        idle.push_back(name);
    return idle;
  }

  std::vector<std::string> getDevices() const override {
    std::vector<std::string> names;
    llvm::append_range(names, llvm::make_first_range(devices));
    return names;
  }

  void dropDevice(const std::string &device, const std::string &) override {
    devices.erase(device);
  }

  void measure(const std::string &device, const JobLabel &,
               MeasureRequest request, std::vector<std::string> binaries,
               std::function<void(MeasureResult)> onDone) override {
    EXPECT_TRUE(busy.insert(device).second);
    overlapped |= compiling > 0;
    MeasureResult reply;
    for (const std::string &binary : llvm::drop_begin(binaries)) {
      int id = std::stoi(binary);
      reply.timings.push_back({getMicroseconds(id) * devices.at(device)});
      if (wrong.contains(id) || (binaries.size() > 2 && flaky.erase(id))) {
        reply.status = Status::WrongResult;
        wrong.insert(id);
      }
    }
    races += binaries.size() > 2;
    if (interfere)
      interfere(device, reply);
    bool isNew = prepared.emplace(device, request.kernel).second;
    events.emplace(now + measureSeconds + (isNew ? referenceSeconds : 0),
                   [=, this] {
                     busy.erase(device);
                     if (!isStopped)
                       onDone(reply);
                   });
  }

  void stopMeasuring() override { isStopped = true; }
  double getTime() const override { return now; }

  llvm::Error wait(double deadline) override {
    if (events.empty())
      return llvm::createStringError("deadlock");
    now = std::min(deadline, events.begin()->first);
    if (events.begin()->first <= deadline)
      events.extract(events.begin()).mapped()();
    return llvm::Error::success();
  }

  std::function<double(int)> getMicroseconds = [](int id) { return 100 + id; };
  std::function<double(int)> getCompileSeconds = [](int) { return 1; };
  /// The keys of the tasks that take five times as long.
  std::set<std::string> slowToCompile;
  double measureSeconds = 0.5;
  /// Paid once for each kernel on each device.
  double referenceSeconds = 0;
  int compilers = 4;
  std::function<void(const std::string &, MeasureResult &)> interfere;
  std::map<std::string, double> devices{{"a", 1}};
  std::set<int> uncompilable, wrong, flaky, twins, spillers;
  int compiles = 0, races = 0;
  bool overlapped = false;

private:
  std::multimap<double, std::function<void()>> events;
  std::set<std::string> busy;
  std::set<std::pair<std::string, std::string>> prepared;
  double now = 0;
  int compiling = 0;
  bool isStopped = false;
};

} // namespace autotune

#endif // AUTOTUNE_TEST_UNIT_FAKEBACKEND_H
