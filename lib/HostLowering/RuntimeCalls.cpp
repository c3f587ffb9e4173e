//===- RuntimeCalls.cpp - Emitting launches and runtime calls -------------===//

#include "lib/HostLowering/RuntimeCalls.h"

#include "autotune/Analysis/Buffers.h"
#include "autotune/Analysis/InPlace.h"
#include "autotune/Dialect/KernelAbi.h"
#include "autotune/Target/Targets.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "llvm/TargetParser/Host.h"

using namespace mlir;
using namespace autotune;

bool autotune::isCallOf(Operation *op, StringRef name) {
  auto call = dyn_cast<LLVM::CallOp>(op);
  return call && call.getCallee() == name;
}

LLVM::CallOp autotune::findScratchCall(Block &entry) {
  for (auto call : entry.getOps<LLVM::CallOp>())
    if (isCallOf(call, kScratchName))
      return call;
  return {};
}

gpu::BinaryOp autotune::createBinary(OpBuilder &builder, Location location,
                                     StringRef name, TargetAttr target,
                                     StringRef binary) {
  // An object must name one of upstream's GPU targets. For the host device it
  // is only a label: the runtime goes by the ELF header.
  auto label =
      target.isHost()
          ? NVVM::NVVMTargetAttr::get(builder.getContext(), 3,
                                      llvm::sys::getProcessTriple(), "host")
          : NVVM::NVVMTargetAttr::get(builder.getContext(), 3,
                                      "nvptx64-nvidia-cuda", target.getArch(),
                                      getPtxFeature(target.getArch()));
  DictionaryAttr properties;
  if (!target.getAllow().empty())
    properties = builder.getDictionaryAttr(builder.getNamedAttr(
        kAllowProperty, builder.getStringAttr(target.getAllow())));
  Attribute object =
      gpu::ObjectAttr::get(label, gpu::CompilationTarget::Binary,
                           builder.getStringAttr(binary), properties);
  return gpu::BinaryOp::create(builder, location, name, Attribute(),
                               builder.getArrayAttr(object));
}

Value RuntimeCalls::getAddressAsInteger(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  Value address = memref::ExtractAlignedPointerAsIndexOp::create(*this, memref);
  address.getDefiningOp()->setAttr(kBorrowedAttrName, getUnitAttr());
  if (type.getStridesAndOffset().second != 0) {
    Value offset =
        memref::ExtractStridedMetadataOp::create(*this, memref).getOffset();
    Value width = arith::ConstantIndexOp::create(
        *this, getByteSize(type.getElementType()));
    address = arith::AddIOp::create(
        *this, address, arith::MulIOp::create(*this, offset, width));
  }
  return arith::IndexCastOp::create(*this, getI64Type(), address);
}

Value RuntimeCalls::getAddress(Value memref) {
  return LLVM::IntToPtrOp::create(*this, getPointerType(),
                                  getAddressAsInteger(memref), nullptr);
}

Value RuntimeCalls::getSpanBytes(Value memref) {
  auto type = cast<MemRefType>(memref.getType());
  int64_t width = getByteSize(type.getElementType());
  if (std::optional<int64_t> span = getStaticSpan(type))
    return getI64(*span * width);
  if (type.getLayout().isIdentity()) {
    Value bytes = arith::ConstantIndexOp::create(*this, width);
    for (int64_t dim : llvm::seq(type.getRank()))
      bytes = createOrFold<arith::MulIOp>(
          bytes, createOrFold<memref::DimOp>(memref, dim));
    return arith::IndexCastOp::create(*this, getI64Type(), bytes);
  }
  auto metadata = memref::ExtractStridedMetadataOp::create(*this, memref);
  Value one = arith::ConstantIndexOp::create(*this, 1), span = one,
        isFilled = one;
  for (auto [size, stride] :
       llvm::zip_equal(metadata.getSizes(), metadata.getStrides())) {
    Value steps = arith::SubIOp::create(*this, size, one);
    span = arith::AddIOp::create(*this, span,
                                 arith::MulIOp::create(*this, steps, stride));
    isFilled = arith::MinUIOp::create(*this, isFilled, size);
  }
  span = arith::IndexCastOp::create(
      *this, getI64Type(), arith::MulIOp::create(*this, span, isFilled));
  return arith::MulIOp::create(*this, span, getI64(width));
}

Value RuntimeCalls::viewAsArray(Value pointer, MemRefType type,
                                ValueRange sizes, ValueRange strides) {
  if (type.hasStaticShape() && type.getLayout().isIdentity())
    return viewAsMemRef(*this, pointer, type);
  SmallVector<Value> params{pointer};
  llvm::append_range(params, sizes);
  llvm::append_range(params, strides);
  if (type.getLayout().isIdentity()) {
    size_t first = params.size();
    Value stride = getI64(1);
    SmallVector<int64_t> declared = type.getStridesAndOffset().first;
    for (int64_t size : llvm::reverse(type.getShape())) {
      if (ShapedType::isDynamic(declared.pop_back_val()))
        params.insert(params.begin() + first, stride);
      stride = createOrFold<arith::MulIOp>(
          stride, ShapedType::isDynamic(size)
                      ? std::exchange(sizes, sizes.drop_back()).back()
                      : getI64(size));
    }
  }
  ValueRange rest = params;
  return takeArgument(*this, type, rest);
}

Value RuntimeCalls::getThreadStream() {
  return call("mgpuThreadStream", getPointerType(), {});
}

Value RuntimeCalls::allocate(Value bytes, Value stream) {
  Value isHostShared = arith::ConstantIntOp::create(*this, 0, 8);
  return call("mgpuMemAlloc", getPointerType(), {bytes, stream, isHostShared});
}

void RuntimeCalls::release(Value pointer, Value stream) {
  call("mgpuMemFree", Type(), {pointer, stream});
}

void RuntimeCalls::copy(Value to, Value from, Value bytes, Value stream) {
  call("mgpuMemcpy", Type(), {to, from, bytes, stream});
}

void RuntimeCalls::wait(Value stream) {
  call("mgpuStreamSynchronize", Type(), stream);
}

Value RuntimeCalls::getSlot(SymbolOpInterface owner, StringRef purpose) {
  auto slot = getGlobal(owner.getNameAttr(), purpose, [&] {
    return LLVM::GlobalOp::create(
        *this, getI64Type(), /*isConstant=*/false, LLVM::Linkage::Internal,
        (owner.getName() + "_" + purpose).str(), getI64IntegerAttr(0));
  });
  return LLVM::AddressOfOp::create(*this, slot);
}

Value RuntimeCalls::getPersistent(SymbolOpInterface owner, int64_t bytes,
                                  Value pattern, int64_t patternBytes) {
  return call("mgpuMemPersistent", getPointerType(),
              {getSlot(owner, "on_device"), getI64(bytes), pattern,
               getI64(patternBytes)});
}

Value RuntimeCalls::getScratch(SymbolOpInterface owner, int64_t bytes) {
  return getPersistent(owner, bytes,
                       LLVM::ZeroOp::create(*this, getPointerType()), 0);
}

Value RuntimeCalls::growScratch(SymbolOpInterface owner, Value bytes) {
  return call(kScratchName, getPointerType(),
              {getSlot(owner, "on_device"), bytes,
               LLVM::ZeroOp::create(*this, getPointerType()), getI64(-1)});
}

Value RuntimeCalls::getConstant(memref::GlobalOp global) {
  if (global->hasAttr(kOnceAttrName))
    return getScratch(global, getByteSize(global.getType()));
  memref::GlobalOp source = global;
  if (auto splat =
          dyn_cast_if_present<SplatElementsAttr>(global.getInitialValueAttr()))
    source = getGlobal(global.getSymNameAttr(), "element", [&] {
      Type element = splat.getElementType();
      return memref::GlobalOp::create(
          *this, (global.getName() + "_element").str(),
          getStringAttr("private"), MemRefType::get({}, element),
          splat.resizeSplat(RankedTensorType::get({}, element)),
          /*constant=*/true, IntegerAttr());
    });
  Value data =
      memref::GetGlobalOp::create(*this, source.getType(), source.getName());
  return getPersistent(global, getByteSize(global.getType()), getAddress(data),
                       getByteSize(source.getType()));
}

void RuntimeCalls::zero(Value pointer, Value bytes, Value stream) {
  call("mgpuMemset32", Type(),
       {pointer, arith::ConstantIntOp::create(*this, 0, 32),
        createOrFold<arith::CeilDivUIOp>(bytes, getI64(4)), stream});
}

Value RuntimeCalls::getText(const Twine &text) {
  StringAttr bytes = getStringAttr(text.str() + '\0');
  auto global = getGlobal(bytes, "size", [&] {
    return LLVM::GlobalOp::create(
        *this, LLVM::LLVMArrayType::get(getI8Type(), bytes.size()),
        /*isConstant=*/true, LLVM::Linkage::Internal, "size_name", bytes);
  });
  return LLVM::AddressOfOp::create(*this, global);
}

LLVM::CallOp RuntimeCalls::checkSize(const Twine &subject, Value size,
                                     Value min, Value max, int64_t divisor) {
  call(kCheckSizeName, Type(),
       {getText(subject), size, min, max, getI64(divisor)});
  return cast<LLVM::CallOp>(*std::prev(getInsertionPoint()));
}

void RuntimeCalls::checkShape(const Twine &array, MemRefType type,
                              ValueRange sizes) {
  // This is more than an address space holds, and far from overflowing.
  int64_t limit = int64_t{1} << 48;
  for (int64_t size : type.getShape())
    limit /= std::max<int64_t>(size, 1);
  Value room = getI64(limit);
  for (auto [dim, declared] : llvm::enumerate(type.getShape())) {
    if (ShapedType::isStatic(declared))
      continue;
    Value size = std::exchange(sizes, sizes.drop_front()).front();
    checkSize("dimension " + Twine(dim) + " of " + array, size, getI64(0),
              room);
    room = arith::DivSIOp::create(
        *this, room, arith::MaxSIOp::create(*this, size, getI64(1)));
  }
}

void RuntimeCalls::checkCondition(StringRef message, Value holds) {
  call("mgpuCheckCondition", Type(),
       {getText(message), arith::ExtUIOp::create(*this, getI32Type(), holds)});
}

/// Returns the address of the encoded map, on the stack.
Value RuntimeCalls::encode(const Launcher<Value>::BoundTensorMap &bound) {
  const auto &[map, buffer, sizes, strides] = bound;
  Value elementBytes = getI64(map.shape.elementBytes);
  SmallVector<Value> words{elementBytes, getI64(map.shape.swizzleBytes),
                           getI64(std::ssize(sizes))};
  for (auto [dim, size, box] : llvm::enumerate(sizes, map.shape.box))
    words.append({size, dim ? strides[dim - 1] : elementBytes, getI64(box)});
  if (map.shape.sweeps)
    for (auto [low, high, step] : *map.shape.sweeps)
      words.append({getI64(low), getI64(high), getI64(step)});
  std::optional<SmallVector<int64_t>> constants =
      getConstantIntValues(getAsOpFoldResult(words));
  Value description =
      constants ? getTable(*constants, "tensor_map") : putOnStack(words);

  Value storage = LLVM::AllocaOp::create(*this, getPointerType(), getI8Type(),
                                         getI64(sizeof(EncodedTensorMap)),
                                         alignof(EncodedTensorMap));
  Value start =
      createOrFold<LLVM::GEPOp>(getPointerType(), getI8Type(), buffer,
                                getI64(static_cast<int64_t>(map.offsetBytes)));
  if (!map.shape.roundsToTf32 && !map.shape.sweeps) {
    call("mgpuTensorMapEncode", Type(), {storage, start, description});
    return storage;
  }
  call("mgpuTensorMapEncodeWith", Type(),
       {storage, start, description,
        arith::ConstantIntOp::create(*this, map.shape.roundsToTf32.has_value(),
                                     32),
        arith::ConstantIntOp::create(*this, map.shape.sweeps.has_value(), 32)});
  return storage;
}

Value RuntimeCalls::getTable(ArrayRef<int64_t> words, StringRef name) {
  if (words.empty())
    return LLVM::ZeroOp::create(*this, getPointerType());
  Attribute numbers = getI64TensorAttr(words);
  return LLVM::AddressOfOp::create(*this, getGlobal(numbers, name, [&] {
    return LLVM::GlobalOp::create(
        *this, LLVM::LLVMArrayType::get(getI64Type(), words.size()),
        /*isConstant=*/true, LLVM::Linkage::Internal, name, numbers);
  }));
}

Value RuntimeCalls::putOnStack(ArrayRef<Value> words) {
  Value array = LLVM::AllocaOp::create(*this, getPointerType(), getI64Type(),
                                       getI64(std::ssize(words)));
  for (auto [index, word] : llvm::enumerate(words))
    LLVM::StoreOp::create(
        *this, word,
        LLVM::GEPOp::create(
            *this, getPointerType(), getI64Type(), array,
            ArrayRef<LLVM::GEPArg>(static_cast<int32_t>(index))));
  return array;
}

void RuntimeCalls::startNextEarly(ArrayRef<int64_t> footprint) {
  Value table = getTable(footprint, "footprint");
  call("mgpuOrderNextLaunch", Type(),
       {arith::ConstantIntOp::create(*this, /*value=*/1, 32), table,
        getI64(std::ssize(footprint))});
}

void RuntimeCalls::multiply(const VendorProduct &product, ValueRange buffers,
                            Value stream) {
  SmallVector<Value> arguments{
      getTable(std::bit_cast<VendorProduct::Words>(product), "product")};
  llvm::append_range(arguments, buffers);
  arguments.push_back(stream);
  call("mgpuVendorMultiply", Type(), arguments);
}

void RuntimeCalls::launch(StringRef kernel, const BoundLaunch &bound,
                          Value stream, ValueRange shape) {
  const Launch &launch = bound.launch;
  // A launch takes stack space, which a loop must give back.
  InsertionGuard guard(*this);
  if (!getInsertionBlock()->isEntryBlock() ||
      !isa<FunctionOpInterface>(getInsertionBlock()->getParentOp())) {
    auto scope = memref::AllocaScopeOp::create(*this, TypeRange());
    createBlock(&scope.getBodyRegion());
    setInsertionPoint(memref::AllocaScopeReturnOp::create(*this, ValueRange()));
  }

  // A compiled kernel takes tensor maps by value, which a gpu.func cannot say.
  bool isCompiled = getSymbols().lookup<gpu::BinaryOp>(kernel) != nullptr;
  auto byValue =
      LLVM::LLVMArrayType::get(getI64Type(), sizeof(EncodedTensorMap) / 8);
  SmallVector<Value> arguments = bound.params;
  for (const auto &map : bound.tensorMaps)
    arguments.push_back(encode(map));
  // With no call between a load and the launch, LLVM can make it a memcpy.
  if (isCompiled)
    for (Value &map : llvm::drop_begin(arguments, bound.params.size()))
      map = LLVM::LoadOp::create(*this, byValue, map);

  SmallVector<Value> sizes = llvm::to_vector(bound.grid);
  for (uint32_t threads : launch.block)
    sizes.push_back(getI64(threads));
  for (auto [size, given] : llvm::zip(sizes, shape))
    size = arith::IndexCastOp::create(*this, getI64Type(), given);
  Value sharedBytes = shape.size() > sizes.size() ? shape.back() : Value();
  if (!sharedBytes && launch.sharedBytes != 0)
    sharedBytes = arith::ConstantIntOp::create(*this, launch.sharedBytes, 32);
  // The lowering takes a token for the stream that it was cast from.
  Type token = getType<gpu::AsyncTokenType>();
  Value dependency =
      UnrealizedConversionCastOp::create(*this, token, stream).getResult(0);
  gpu::KernelDim3 grid{sizes[0], sizes[1], sizes[2]},
      block{sizes[3], sizes[4], sizes[5]};
  gpu::LaunchFuncOp::create(
      *this,
      SymbolRefAttr::get(getContext(), kernel,
                         {FlatSymbolRefAttr::get(getContext(), launch.entry)}),
      grid, block, sharedBytes, arguments, token, dependency);
}
