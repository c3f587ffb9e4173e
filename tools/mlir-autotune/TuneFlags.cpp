//===- TuneFlags.cpp - The flags of tune and dump -------------------------===//

#include "tools/mlir-autotune/TuneFlags.h"

#include "lib/Analysis/Remarks.h"

#include "mlir/IR/Remarks.h"

using namespace autotune;
using namespace llvm;

cl::SubCommand
    autotune::tuneCommand("tune",
                          "Rewrite a program to launch its fastest kernels");
cl::SubCommand
    autotune::dumpCommand("dump",
                          "Write one candidate's IR, PTX and ptxas log");

namespace autotune::flags {
static cl::SubCommandGroup both{&tuneCommand, &dumpCommand};

cl::opt<std::string> inputPath(cl::Positional, cl::Required, cl::sub(both),
                               cl::desc("<input: text, bytecode or ->"));
cl::opt<std::string> outputPath(
    "o", cl::init("-"), cl::value_desc("path"), cl::sub(both),
    cl::desc("Where to write (default: stdout); for dump, a folder"));
cl::opt<bool> verifies(
    "verify", cl::sub(tuneCommand),
    cl::desc(
        "Run the output against the input, and write it only if they agree"));
cl::opt<std::string> server("server", cl::value_desc("socket"),
                            cl::sub(tuneCommand),
                            cl::desc("Have the run done by 'serve --listen'"));
namespace {
enum Topic : uint8_t { Fusion, Generators, Statistics };
} // namespace
static cl::list<Topic> remarks(
    "remarks", cl::CommaSeparated, cl::sub(both),
    cl::desc("A list of the topics to print remarks on"),
    cl::values(clEnumValN(Fusion, "fusion", "Why two ops were not fused"),
               clEnumValN(Generators, "generators",
                          "Why a generator did not apply"),
               clEnumValN(Statistics, "statistics", "What each pass did")));
cl::opt<std::string>
    kernel("kernel", cl::sub(dumpCommand),
           cl::desc("Its name in the report (default: the only one)"));
cl::opt<std::string>
    candidate("candidate", cl::Required, cl::sub(dumpCommand),
              cl::desc("Its position in the report, from 0, or 'reference'"));

#define AUTOTUNE_STAGE_FLAG(...)
#define AUTOTUNE_FLAG(TYPE, FIELD, DEFAULT, FLAG, HELP, ...)                   \
  static cl::opt<TYPE> FIELD(FLAG, cl::desc(HELP), cl::sub(both),              \
                             cl::init(TuneOptions().FIELD) __VA_OPT__(, )      \
                                 __VA_ARGS__);
#define AUTOTUNE_LIST_FLAG(FIELD, FLAG, HELP)                                  \
  static cl::list<std::string> FIELD(FLAG, cl::desc(HELP), cl::sub(both));
#include "autotune/Options/Options.def"
static cl::alias shortJobs("j", cl::Prefix, cl::NotHidden, cl::aliasopt(jobs),
                           cl::desc("The same as --jobs"));
} // namespace autotune::flags

TuneOptions flags::getTuneOptions() {
  TuneOptions options;
#define AUTOTUNE_STAGE_FLAG(...)
#define AUTOTUNE_FLAG(TYPE, FIELD, ...) options.FIELD = FIELD;
#define AUTOTUNE_LIST_FLAG(FIELD, ...) options.FIELD = FIELD;
#include "autotune/Options/Options.def"
  return options;
}

void flags::enableRemarks(mlir::MLIRContext &context) {
  if (remarks.empty())
    return;
  constexpr StringLiteral kCategories[] = {kFusionRemarks, kGeneratorRemarks,
                                           kStatisticsRemarks};
  std::string filter = join(
      map_to_vector(remarks, [&](Topic topic) { return kCategories[topic]; }),
      "|");
  (void)mlir::remark::enableOptimizationRemarks(
      context, nullptr,
      std::make_unique<mlir::remark::RemarkEmittingPolicyAll>(),
      {.missed = filter, .analysis = filter}, /*printAsEmitRemarks=*/true);
}
