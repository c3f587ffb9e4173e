//===- BenchTest.cpp - Verdicts of a real benchmark child -----------------===//

#include "autotune/Target/Targets.h"
#include "runtime/Tuner/Search/ProcessBackend.h"
#include "test/Unit/Helpers.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/MemoryBuffer.h"

#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

using namespace autotune;

namespace {
struct BenchTest : testing::Test {
  BenchTest() {
    backend.startBench(getInstalledPath(kBenchChildPath), describeHost(0));
  }

  MeasureReply measure(const std::vector<std::string> &entrants,
                       const std::string &reference = "right") {
    MeasureRequest request{reference,
                           {{{Role::Input, ElementType::F32, 64},
                             {Role::Output, ElementType::F32, 64}},
                            1e-6}};
    request.reference.launches = {{reference}};
    for (const std::string &entry : entrants)
      request.entrants.push_back({{}, {{entry}}});
    auto library =
        llvm::MemoryBuffer::getFile(getTestTool("libfaulty-kernels.so"));
    std::vector binaries(1 + entrants.size(), (*library)->getBuffer().str());

    while (backend.getIdleDevices().empty())
      cantFail(backend.wait(INFINITY));
    MeasureReply reply;
    bool isDone = false;
    backend.measure("host:0", {}, request, binaries,
                    [&](const MeasureReply &result) {
                      reply = result;
                      isDone = true;
                    });
    while (!isDone)
      cantFail(backend.wait(INFINITY));
    return reply;
  }

  EventLoop loop;
  Timeline timeline;
  ProcessBackend backend{loop, timeline, [](const llvm::Twine &warning) {
                           ADD_FAILURE() << warning.str();
                         }};
};
} // namespace

TEST_F(BenchTest, EachFaultGetsItsStatusAndSparesTheNextCandidate) {
  for (auto [entry, status] : {std::pair{"wrongInOne", "wrong-result"},
                               {"skipsLast", "wrong-result"},
                               {"writesAfter", "out-of-bounds"},
                               {"writesBefore", "out-of-bounds"},
                               {"changesInput", "wrong-result"},
                               {"noSuchEntry", "launch-failed"},
                               {"crashes", "crashed"},
                               {"hangs", "timeout"}}) {
    MeasureReply reply = measure({entry});
    EXPECT_EQ(getName(reply.status).str(), status) << entry;
    EXPECT_FALSE(reply.blamesReference) << entry;
    EXPECT_EQ(measure({"right"}).status, Status::Ok) << entry;
  }
}

TEST_F(BenchTest, NamesTheWrongElement) {
  EXPECT_TRUE(contains(measure({"wrongInOne"}).detail,
                       "1 of 64 elements differ; element 17"));
}

TEST_F(BenchTest, BlamesAReferenceThatCrashes) {
  EXPECT_TRUE(measure({"right"}, "crashes").blamesReference);
}

TEST_F(BenchTest, GivesEachFinalistItsOwnTime) {
  std::vector<Timing> times = measure({"slow", "right", "slow"}).timings;
  ASSERT_EQ(times.size(), 3U);
  EXPECT_LT(2 * times[1].medianUs,
            std::min(times[0].medianUs, times[2].medianUs));
}

TEST(Bench, GivesUpADeviceWhoseLockIsNeverFree) {
  // The shell stands for a child that greets, and then waits for the lock.
  auto spell = [](Message::Kind kind, const std::string &body) {
    std::string escaped;
    for (unsigned char byte : encodeFrame({kind, body, {}}))
      llvm::raw_string_ostream(escaped) << llvm::format("\\%03o", byte);
    return "printf '" + escaped + "' >&3\n";
  };
  DeviceInfo gpu{.arch = "sm_80", .uuid = "GPU-held"};
  std::string script =
      testing::TempDir() + "waiting-child-" + std::to_string(getpid());
  std::ofstream(script) << "#!/bin/sh\n"
                        << spell(Message::Kind::Hello, printJson(gpu))
                        << "head -c1 <&3\n"
                        << spell(Message::Kind::Progress,
                                 printJson(Phase{kLockPhase.str(), 0}))
                        << "sleep 100\n";
  chmod(script.c_str(), S_IRWXU);

  EventLoop loop;
  Timeline timeline;
  ProcessBackend backend(loop, timeline, [](const llvm::Twine &) {});
  backend.lockSeconds = 0.2;
  backend.startBench(script, gpu);
  while (backend.getIdleDevices().empty())
    cantFail(backend.wait(INFINITY));
  backend.measure("cuda:0", {}, {}, {}, [](const MeasureResult &) {});
  std::string error;
  while (error.empty())
    error = toString(backend.wait(INFINITY));
  EXPECT_TRUE(contains(
      error, "cannot measure on cuda:0: another process has held its lock"));
  std::remove(script.c_str());
}
