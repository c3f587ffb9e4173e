//===- Remarks.cpp - Saying what was missed, and why ----------------------===//

#include "lib/Analysis/Remarks.h"

#include "mlir/IR/Remarks.h"

using namespace mlir;
using namespace autotune;

using remark::RemarkOpts;

bool autotune::areRemarksEnabled(MLIRContext *context) {
  return context->getRemarkEngine() != nullptr;
}

std::string autotune::describeLocation(Location location) {
  auto file = location->findInstanceOf<FileLineColLoc>();
  if (!file)
    return "unknown";
  return llvm::formatv("{0}:{1}:{2}", file.getFilename().getValue(),
                       file.getLine(), file.getColumn());
}

std::string autotune::describeAt(StringRef what, Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  return place
             ? llvm::formatv("the {0} at line {1}", what, place.getLine()).str()
             : ("the " + what).str();
}

void autotune::remarkNotFused(Operation *producer, Location user,
                              const Twine &reason) {
  if (auto remark =
          remark::missed(producer->getLoc(),
                         RemarkOpts::name("NotFused").category(kFusionRemarks)))
    remark << remark::reason("{0}", reason.str())
           << remark::metric("User", describeLocation(user));
}

void autotune::remarkNotApplied(Operation *kernel, StringRef generator,
                                const Twine &reason) {
  remark::missed(kernel->getLoc(),
                 RemarkOpts::name(generator).category(kGeneratorRemarks))
      << remark::reason("{0}", reason.str());
}

int64_t autotune::remarkStatistic(Operation *module, StringRef pass,
                                  StringRef name, int64_t amount) {
  if (amount != 0)
    remark::analysis(module->getLoc(),
                     RemarkOpts::name(pass).category(kStatisticsRemarks))
        << remark::metric(name, amount);
  return amount;
}
