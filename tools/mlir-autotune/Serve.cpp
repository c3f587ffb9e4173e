//===- Serve.cpp - The serve command --------------------------------------===//
//
// Runs `tune` once for each request, in one session, so that the workers and
// the benchmark children start only once. docs/reference.md has the protocol.
//
//===----------------------------------------------------------------------===//

#include "tools/mlir-autotune/TuneFlags.h"

#include "runtime/Tuner/Process/Interrupts.h"

#include "llvm/Support/JSON.h"

#include <cstdio>
#include <iostream>
#include <poll.h>
#include <thread>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

cl::SubCommand autotune::serveCommand(
    "serve", "Tune one program after another, and keep the workers");

static cl::opt<std::string> socketPath(
    "listen", cl::value_desc("socket"), cl::sub(serveCommand),
    cl::desc("Take requests from 'tune --server', not from standard input"));

static void answer(function_ref<void(json::OStream &)> writeFields) {
  std::string line;
  raw_string_ostream os(line);
  json::OStream json(os);
  json.object([&] { writeFields(json); });
  // The report ends in a newline.
  std::erase(line, '\n');
  std::cout << line << '\n' << std::flush;
}

/// A client that is killed cannot say so. It is as if it had interrupted.
static void interruptOnceUnread() {
  std::thread([] {
    pollfd output{STDOUT_FILENO, 0, 0};
    while (poll(&output, 1, -1) < 0) {
    }
    kill(getpid(), SIGTERM);
  }).detach();
}

/// Whether the path would mean one of the server's descriptors.
static bool isOwnStream(StringRef path) {
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/");
}

ExitCode autotune::handleRequest(ArrayRef<std::string> given,
                                 Session &session) {
  SmallVector<const char *> arguments{"mlir-autotune", "tune"};
  for (const std::string &flag : given)
    arguments.push_back(flag.c_str());
  cl::ResetAllOptionOccurrences();
  if (!cl::ParseCommandLineOptions(static_cast<int>(arguments.size()),
                                   arguments.data(), "", &errs()))
    return ExitCode::BadUsage;
  if (isOwnStream(flags::inputPath) || isOwnStream(flags::outputPath))
    return fail(ExitCode::BadUsage,
                "a request must name files for its input and for -o");
  return tune(&session);
}

static ExitCode handle(StringRef request, Session &session) {
  auto arguments = json::parse<std::vector<std::string>>(request);
  if (!arguments)
    return fail(ExitCode::BadUsage,
                "a request must be a JSON array of strings: " +
                    toString(arguments.takeError()));
  return handleRequest(*arguments, session);
}

ExitCode autotune::serve() {
  exitOnInterrupt();
  std::signal(SIGPIPE, SIG_IGN);
  Session session({.noDb = true});
  // The database may answer every request, and each rank of a job has a server.
  constexpr size_t kEarlyWorkers = 2;
  session.startCompilers(kEarlyWorkers);
  if (!socketPath.empty())
    return serveSocket(std::string(socketPath), session);
  interruptOnceUnread();
  session.progress.redirect = [](StringRef text) {
    answer([&](json::OStream &json) { json.attribute("progress", text); });
  };
  // A request that sat in a buffer would not make the descriptor readable.
  std::setvbuf(stdin, nullptr, _IONBF, 0);
  while (!wasInterrupted()) {
    std::string request;
    session.waitFor(STDIN_FILENO);
    if (!std::getline(std::cin, request))
      return ExitCode::Success;
    ExitCode code = handle(request, session);
    answer([&](json::OStream &json) {
      json.attribute("exit_code", static_cast<int>(code));
      if (code != ExitCode::Success)
        return;
      json.attributeBegin("report");
      json.rawValue([&](raw_ostream &os) {
        printJsonReport(session.report, os, /*indent=*/0);
      });
      json.attributeEnd();
    });
  }
  return ExitCode::Interrupted;
}
