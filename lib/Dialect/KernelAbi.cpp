//===- KernelAbi.cpp - How memrefs are passed to kernels ------------------===//

#include "autotune/Dialect/KernelAbi.h"

#include "autotune/Dialect/Autotune.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace autotune;

static SmallVector<int64_t> getSizesAndStrides(MemRefType type) {
  SmallVector<int64_t> numbers(type.getShape());
  // Upstream calls the strides before an empty dimension dynamic. They would be
  // parameters of the call, but not of a kernel that takes a tensor.
  if (llvm::is_contained(type.getShape(), 0))
    numbers.append(type.getRank(), 0);
  else
    numbers.append(type.getStridesAndOffset().first);
  return numbers;
}

SmallVector<Type> autotune::getParameterTypes(TypeRange types) {
  SmallVector<Type> params;
  for (Type type : types) {
    MLIRContext *context = type.getContext();
    params.push_back(isa<ShapedType>(type) ? LLVM::LLVMPointerType::get(context)
                                           : type);
    if (auto memref = dyn_cast<MemRefType>(type))
      params.append(
          llvm::count_if(getSizesAndStrides(memref), ShapedType::isDynamic),
          IntegerType::get(context, 64));
  }
  return params;
}

Value autotune::takeArgument(ImplicitLocOpBuilder &builder, Type type,
                             ValueRange &params) {
  auto take = [&] {
    return std::exchange(params, params.drop_front()).front();
  };
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref)
    return take();
  auto getI64 = [&](int64_t value) -> Value {
    return LLVM::ConstantOp::create(builder, builder.getI64Type(), value);
  };
  int64_t offset = memref.getStridesAndOffset().second;
  offset = ShapedType::isDynamic(offset) ? 0 : offset;
  Value base = take();
  base = LLVM::GEPOp::create(
      builder, base.getType(), builder.getI8Type(), base,
      getI64(-offset * getByteSize(memref.getElementType())));
  SmallVector<Value> fields{base, base, getI64(offset)};
  for (int64_t number : getSizesAndStrides(memref))
    fields.push_back(ShapedType::isDynamic(number) ? take() : getI64(number));
  LLVMTypeConverter converter(builder.getContext());
  Value descriptor = MemRefDescriptor::pack(builder, builder.getLoc(),
                                            converter, memref, fields);
  return UnrealizedConversionCastOp::create(builder, type, descriptor)
      .getResult(0);
}

SmallVector<Value> autotune::getDynamicParameters(ImplicitLocOpBuilder &builder,
                                                  Value memref) {
  SmallVector<int64_t> numbers =
      getSizesAndStrides(cast<MemRefType>(memref.getType()));
  SmallVector<Value> params;
  if (ShapedType::isStaticShape(numbers))
    return params;
  auto metadata = memref::ExtractStridedMetadataOp::create(builder, memref);
  for (auto [number, value] :
       llvm::zip_equal(numbers, metadata->getResults().drop_front(2)))
    if (ShapedType::isDynamic(number))
      params.push_back(
          arith::IndexCastOp::create(builder, builder.getI64Type(), value));
  return params;
}

Value autotune::viewAsMemRef(ImplicitLocOpBuilder &builder, Value pointer,
                             MemRefType type) {
  LLVMTypeConverter converter(builder.getContext());
  Value descriptor = MemRefDescriptor::fromStaticShape(
      builder, builder.getLoc(), converter, type, pointer);
  return UnrealizedConversionCastOp::create(builder, type, descriptor)
      .getResult(0);
}
