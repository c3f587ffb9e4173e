//===- HostWarpOps.cpp - NVVM ops on the host device ----------------------===//

#include "lib/CodeGen/Backend/HostWarpOps.h"

#include "runtime/Shipped/Launch/WarpInstructions.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace autotune;

using NVVM::MMATypes;
using Replacement = std::optional<SmallVector<Value>>;

static Value getI32(CallBuilder &builder, int64_t value) {
  return LLVM::ConstantOp::create(builder, builder.getI32Type(), value);
}

static std::optional<MmaKind> getKind(NVVM::MmaOp op) {
  std::optional<MMATypes> a = op.getMultiplicandAPtxType();
  bool isUnsignedB = op.getMultiplicandBPtxType() == MMATypes::u8;
  if (op.getOperandA().size() != 4 || op.getOperandB().size() != 2 ||
      op.getOperandC().size() != 4)
    return std::nullopt;
  if (a == MMATypes::f16)
    return MmaKind::F16;
  if (a == MMATypes::bf16)
    return MmaKind::BF16;
  if (a == MMATypes::tf32)
    return MmaKind::TF32;
  if (a == MMATypes::s8)
    return isUnsignedB ? MmaKind::S8U8 : MmaKind::S8S8;
  if (a == MMATypes::u8)
    return isUnsignedB ? MmaKind::U8U8 : MmaKind::U8S8;
  return std::nullopt;
}

static Replacement multiply(CallBuilder &builder, NVVM::MmaOp op, Value words) {
  std::optional<MmaKind> kind = getKind(op);
  if (!kind)
    return std::nullopt;
  for (auto [index, operand] : llvm::enumerate(op->getOperands()))
    LLVM::StoreOp::create(
        builder, operand,
        LLVM::GEPOp::create(
            builder, words.getType(), builder.getI32Type(), words,
            ArrayRef<LLVM::GEPArg>{static_cast<int32_t>(index)}));
  builder.call("mgpuHostMultiply", Type(),
               {words, getI32(builder, llvm::to_underlying(*kind))});
  return {{LLVM::LoadOp::create(builder, op.getType(), words)}};
}

static Replacement loadMatrices(CallBuilder &builder, NVVM::LdMatrixOp op,
                                Value words) {
  if (op.getNum() != 4 || op.getEltType() != NVVM::LdStMatrixEltType::B16)
    return std::nullopt;
  builder.call("mgpuHostLoadMatrices", Type(),
               {words, op->getOperand(0),
                getI32(builder, op.getLayout() == NVVM::MMALayout::col)});
  return {{LLVM::LoadOp::create(builder, op.getType(), words)}};
}

Replacement autotune::lowerWarpOp(CallBuilder &builder, Operation *op,
                                  Value words) {
  auto call = [&](StringRef name, ValueRange arguments) {
    builder.call(name, Type(), arguments);
    return SmallVector<Value>();
  };
  return TypeSwitch<Operation *, Replacement>(op)
      .Case([&](NVVM::MmaOp mma) { return multiply(builder, mma, words); })
      .Case([&](NVVM::LdMatrixOp load) {
        return loadMatrices(builder, load, words);
      })
      .Case([&](NVVM::CpAsyncOp copy) {
        Value bytes = getI32(builder, copy.getSize());
        return call("mgpuHostCopyAsync",
                    {op->getOperand(0), op->getOperand(1), bytes,
                     op->getNumOperands() > 2 ? op->getOperand(2) : bytes});
      })
      .Case([&](NVVM::CpAsyncCommitGroupOp) {
        return call("mgpuHostCommitCopies", {});
      })
      .Case([&](NVVM::CpAsyncWaitGroupOp wait) {
        return call("mgpuHostWaitForCopies", getI32(builder, wait.getN()));
      })
      .Case([&](NVVM::SyncWarpOp) { return call("mgpuHostSyncWarp", {}); })
      .Case([&](NVVM::ConvertFloatToTF32Op round) -> Replacement {
        if (round.getRnd() != NVVM::FPRoundingMode::RNA)
          return std::nullopt;
        return {{builder.call("mgpuHostRoundToTf32", round.getType(),
                              round.getSrc())}};
      })
      .Case([&](LLVM::CallIntrinsicOp intrinsic) -> Replacement {
        if (intrinsic.getIntrin() != "llvm.nvvm.ex2.approx.ftz")
          return std::nullopt;
        return {{LLVM::Exp2Op::create(builder, op->getOperand(0))}};
      })
      .Default([](Operation *) { return std::nullopt; });
}
