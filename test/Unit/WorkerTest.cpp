//===- WorkerTest.cpp - Real processes and real signals -------------------===//

#include "runtime/Tuner/Process/Worker.h"
#include "test/Unit/Helpers.h"

#include "llvm/Support/Errno.h"

#include <poll.h>
#include <sys/wait.h>

using namespace autotune;
using Kind = Worker::Outcome::Kind;

namespace {
struct WorkerTest : testing::Test {
  void settle(Worker &which) {
    while (!which.isIdle() && !which.isBroken())
      loop.runOnce();
  }

  Worker::Outcome ask(const std::string &order, double seconds = 60,
                      std::vector<std::string> blobs = {}) {
    settle(worker);
    Worker::Outcome outcome;
    bool isDone = false;
    worker.submit({Message::Kind::Request, order, std::move(blobs)}, seconds,
                  [&](Worker::Outcome result) {
                    outcome = std::move(result);
                    isDone = true;
                  });
    while (!isDone)
      loop.runOnce();
    return outcome;
  }

  int getPid() { return static_cast<int>(worker.getUsage().back().pid); }

  EventLoop loop;
  Worker worker{loop, {{getTestTool("scripted-child")}, {}}};
};
} // namespace

TEST_F(WorkerTest, KeepsOneProcessAndCarriesLargeBlobs) {
  std::vector<std::string> blobs{std::string(5 << 20, 'x')};
  EXPECT_TRUE(ask("first", 60, blobs).reply.blobs == blobs);
  EXPECT_EQ(ask("second").reply.body, "second");
  ASSERT_EQ(worker.getUsage().size(), 1U);
  EXPECT_EQ(worker.getUsage()[0].jobs, 2);
}

TEST_F(WorkerTest, TriesACrashOnceMoreAndGoesOn) {
  Worker::Outcome outcome = ask("crash");
  EXPECT_EQ(outcome.kind, Kind::Died);
  EXPECT_TRUE(contains(outcome.detail, "signal 11"));
  EXPECT_TRUE(contains(outcome.detail, "last words"));
  EXPECT_EQ(ask("next").kind, Kind::Replied);
  EXPECT_EQ(worker.getUsage().size(), 3U);
}

TEST_F(WorkerTest, ARequestSurvivesAKillThatItDidNotCause) {
  settle(worker);
  kill(getPid(), SIGKILL);
  EXPECT_EQ(ask("innocent").reply.body, "innocent");
}

TEST_F(WorkerTest, ARequestSurvivesAStop) {
  settle(worker);
  kill(getPid(), SIGSTOP);
  EXPECT_EQ(ask("innocent", 1e6).reply.body, "innocent");
  EXPECT_EQ(worker.getUsage().size(), 2U);
}

TEST_F(WorkerTest, TellsAKillFromAFault) {
  EXPECT_EQ(ask("kill").kind, Kind::Killed);
}

TEST_F(WorkerTest, ANewProcessGetsTheBlobsAgain) {
  std::vector<std::string> blobs{"source"};
  EXPECT_EQ(ask("retire", 60, blobs).reply.blobs, blobs);
  EXPECT_EQ(ask("next", 60, blobs).reply.blobs, blobs);
}

TEST_F(WorkerTest, EndsAHangAtThePhasesDeadline) {
  Worker::Outcome outcome = ask("hang");
  EXPECT_EQ(outcome.kind, Kind::TimedOut);
  EXPECT_EQ(outcome.phases.at(0).name, "stuck");
  EXPECT_EQ(ask("next").kind, Kind::Replied);
}

TEST_F(WorkerTest, APhaseCanLiftTheDeadline) {
  EXPECT_EQ(ask("slow", 0.25).kind, Kind::Replied);
}

TEST_F(WorkerTest, ReplacesARetiredProcessAfterReapingIt) {
  EXPECT_EQ(ask("retire").kind, Kind::Replied);
  int retired = getPid();
  settle(worker);
  EXPECT_NE(getPid(), retired);
  EXPECT_NE(kill(retired, 0), 0);
}

TEST_F(WorkerTest, DropsAProcessThatTalksNonsense) {
  EXPECT_TRUE(contains(ask("babble").detail, "not a message"));
}

TEST_F(WorkerTest, GivesUpOnAProgramThatCannotStart) {
  Worker missing(loop, {{"/nonexistent/worker"}, {}});
  settle(missing);
  EXPECT_TRUE(
      contains(missing.getProblem(), "cannot start /nonexistent/worker"));

  Worker failing(
      loop, {{"/bin/sh", "-c", "echo $CAUSE; exit 7"}, {{"CAUSE", "no luck"}}});
  settle(failing);
  EXPECT_TRUE(contains(failing.getProblem(), "status 7: no luck"));
  EXPECT_EQ(failing.getUsage().size(), 3U);
}

TEST_F(WorkerTest, ReplacesAProcessThatIsStoppedBeforeItsExec) {
  static int forksToStop = 0;
  forksToStop = 1;
  pthread_atfork(
      nullptr, [] { --forksToStop; },
      [] {
        if (forksToStop > 0)
          raise(SIGSTOP);
      });
  Worker stopped(loop, {{getTestTool("scripted-child")}, {}});
  settle(stopped);
  EXPECT_TRUE(stopped.isIdle());
  EXPECT_EQ(stopped.getUsage().size(), 2U);
}

TEST_F(WorkerTest, AProcessStoppedBeforeItsExecEndsWithItsParent) {
  // The process writes its pid here, and the pipe hangs up when it has ended.
  static std::array<int, 2> ends;
  ASSERT_EQ(pipe(ends.data()), 0);
  pid_t parent = fork();
  if (parent == 0) {
    pthread_atfork(nullptr, nullptr, [] {
      pid_t self = getpid();
      (void)write(ends[1], &self, sizeof self);
      kill(getppid(), SIGKILL);
      raise(SIGSTOP);
    });
    EventLoop ownLoop;
    Worker orphan(ownLoop, {{getTestTool("scripted-child")}, {}});
    _exit(1);
  }
  close(ends[1]);
  pid_t stopped = 0;
  ASSERT_GT(read(ends[0], &stopped, sizeof stopped), 0);
  pollfd hangUp{ends[0], POLLHUP, 0};
  if (llvm::sys::RetryAfterSignal(-1, poll, &hangUp, 1, 20'000) != 1) {
    kill(stopped, SIGKILL);
    ADD_FAILURE() << "the process outlived its parent";
  }
  close(ends[0]);
  waitpid(parent, nullptr, 0);
}

TEST_F(WorkerTest, LeavesNoProcessBehind) {
  int pid = 0;
  {
    Worker brief(loop, {{getTestTool("scripted-child")}, {}});
    settle(brief);
    pid = static_cast<int>(brief.getUsage().back().pid);
  }
  EXPECT_NE(kill(pid, 0), 0);
}
