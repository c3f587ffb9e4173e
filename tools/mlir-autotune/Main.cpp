//===- Main.cpp - The mlir-autotune driver --------------------------------===//

#include "tools/mlir-autotune/TuneFlags.h"

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

#include <csignal>
#include <pthread.h>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

ExitCode autotune::fail(ExitCode code, const Twine &message) {
  WithColor::error(errs(), "mlir-autotune") << message << "\n";
  return code;
}

ExitCode autotune::fail(ExitCode code, Error error) {
  return fail(code, toString(std::move(error)));
}

/// MLIR's parser recurses without a limit, into types, attributes and affine
/// expressions as well as regions. Any other fault goes on to LLVM's handler,
/// whose alternate stack this one uses.
static void explainStackOverflows() {
  static struct sigaction earlier;
  static uintptr_t stackEnd;
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0)
    return;
  void *lowest = nullptr;
  size_t bytes = 0;
  pthread_attr_getstack(&attributes, &lowest, &bytes);
  pthread_attr_destroy(&attributes);
  stackEnd = reinterpret_cast<uintptr_t>(lowest);

  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = [](int number, siginfo_t *fault, void *) {
    constexpr uintptr_t kNear = 1 << 20;
    if (reinterpret_cast<uintptr_t>(fault->si_addr) - (stackEnd - kNear) >
        2 * kNear) {
      sigaction(number, &earlier, nullptr);
      raise(number);
      return;
    }
    constexpr StringLiteral message =
        "mlir-autotune: error: out of stack, as happens with very deep nesting "
        "or a large memref.alloca; reduce that, or raise `ulimit -s`\n";
    std::ignore = write(STDERR_FILENO, message.data(), message.size());
    sys::RunInterruptHandlers();
    _exit(static_cast<int>(ExitCode::BadInput));
  };
  sigaction(SIGSEGV, &action, &earlier);
}

int main(int argc, char **argv) {
  reserveStandardDescriptors();
  InitLLVM llvm(argc, argv);
  // LLVM takes the limit on file size for a crash. Let the write fail instead.
  std::signal(SIGXFSZ, SIG_IGN);
  explainStackOverflows();
  setBugReportMsg("mlir-autotune crashed. Please report it with its input.\n");
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());
  cl::SetVersionPrinter([](raw_ostream &os) {
    os << "mlir-autotune " AUTOTUNE_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  ExitCode code = ExitCode::BadUsage;
  if (!cl::ParseCommandLineOptions(
          argc, argv, "Tunes the GPU kernels of an MLIR program\n", &errs()))
    return static_cast<int>(code);
  if (tuneCommand && !flags::server.empty())
    code = askServer(flags::server, ArrayRef(argv, argc).drop_front(2));
  else if (tuneCommand)
    code = tune();
  else if (serveCommand)
    code = serve();
  else if (dumpCommand)
    code = dump();
  else if (runCommand)
    code = run();
  else if (dbCommand)
    code = db();
  else if (doctorCommand)
    code = doctor();
  else
    fail(
        code,
        "expected a command: tune, run, dump, db, doctor or serve; see --help");
  return static_cast<int>(code);
}
