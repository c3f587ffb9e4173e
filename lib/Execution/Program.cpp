//===- Program.cpp - Running a bufferized module in this process ----------===//

#include "autotune/Execution/Program.h"

#include "autotune/Target/Toolchain.h"
#include "lib/CodeGen/Backend/Lowering.h"
#include "lib/Execution/Harness.h"
#include "lib/HostLowering/RuntimeCalls.h"
#include "runtime/Shipped/Device/Handles.h"
#include "runtime/Shipped/Launch/Runtime.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/FileSystem.h"

#include <chrono>
#include <set>

using namespace mlir;
using namespace autotune;

/// Stands in for `malloc`, and gives zeros. A program that reads fresh memory
/// then sees the same as its original.
constexpr StringLiteral kAllocatorName = "mlir_autotune_allocate";

struct Program::Impl {
  Harness harness;
  bool isDeviceAbi = false;
  size_t inputCount = 0;
  std::unique_ptr<ExecutionEngine> engine;
  void (*entry)(void **) = nullptr;
  void (*getSizes)(void **, int64_t *) = nullptr;
};

/// The inverse of `gatherElements`.
static std::string scatterElements(const Harness::Storage &storage,
                                   StringRef dense) {
  std::string bytes(storage.getBytes(), '\0');
  size_t width = getByteWidth(storage.contents.type);
  ArrayRef<int64_t> shape = storage.contents.shape;
  for (size_t index = 0; index < dense.size() / width; ++index) {
    int64_t offset = storage.offset, rest = static_cast<int64_t>(index);
    for (size_t dim = shape.size(); dim-- > 0; rest /= shape[dim])
      offset += rest % shape[dim] * storage.strides[dim];
    std::memcpy(&bytes[offset * width], dense.data() + index * width, width);
  }
  return bytes;
}

namespace {
/// The memory of an entry's arguments, and the receiver of what calls show.
class Invocation {
public:
  Invocation(const Program::Impl &program, ArrayRef<Array> arguments)
      : program(program), layouts(program.harness.storage) {
    if (program.isDeviceAbi)
      stream = mgpuThreadStream();
    for (auto [storage, argument] : llvm::zip(layouts, arguments))
      add(storage, argument.bytes);
    layOutResults();
    for (const Harness::Storage &storage :
         llvm::drop_begin(layouts, arguments.size()))
      add(storage, "");
    addresses.push_back(stream);
    wait();
  }

  void call(Observations *into) {
    observations = into;
    current = this;
    program.entry(addresses.data());
    current = nullptr;
    wait();
    for (void *allocation : std::exchange(returned, {}))
      std::free(allocation);
  }

  Array read(size_t index) {
    const Harness::Storage &storage = layouts[index];
    std::string &bytes = memory[index];
    if (program.isDeviceAbi && !storage.isScalar)
      mgpuMemcpy(bytes.data(), addresses[index], bytes.size(), stream);
    else
      std::memmove(bytes.data(), addresses[index], bytes.size());
    wait();
    Array array = storage.contents;
    size_t width = getByteWidth(array.type);
    array.bytes = gatherElements(&bytes[storage.offset * width], width,
                                 array.shape, storage.strides);
    return array;
  }

  /// The descriptor is two pointers, the offset, the sizes and the strides.
  static void observe(int64_t site, int64_t rank, const int64_t *descriptor) {
    auto [type, list] = current->program.harness.sites[site];
    auto *allocated = std::bit_cast<void *>(descriptor[0]);
    // Upstream marks the descriptor of a global with this address.
    if (list == &Observations::results && descriptor[0] != 0xdeadbeef &&
        !llvm::is_contained(current->addresses, allocated))
      current->returned.insert(allocated);
    if (!current->observations)
      return;
    ArrayRef<int64_t> shape(descriptor + 3, rank), strides(shape.end(), rank);
    size_t width = getByteWidth(type);
    const char *first =
        std::bit_cast<char *>(descriptor[1]) + descriptor[2] * width;
    (current->observations->*list)
        .push_back({type, llvm::to_vector(shape),
                    gatherElements(first, width, shape, strides)});
  }

private:
  void add(const Harness::Storage &storage, StringRef contents) {
    std::string &bytes =
        memory.emplace_back(scatterElements(storage, contents));
    // An update in place is run as its callers would run it.
    if (storage.shared &&
        layouts[*storage.shared].contents.shape == storage.contents.shape) {
      addresses.push_back(addresses[*storage.shared]);
      return;
    }
    addresses.push_back(bytes.data());
    if (!program.isDeviceAbi || storage.isScalar)
      return;
    addresses.back() = mgpuMemAlloc(bytes.size(), stream, false);
    owners.emplace_back(addresses.back(), [this](void *pointer) {
      mgpuMemFree(pointer, stream);
    });
    mgpuMemcpy(addresses.back(), bytes.data(), bytes.size(), stream);
  }

  /// The results' shapes can depend on the values of scalar inputs.
  void layOutResults() {
    std::vector<int64_t> sizes(program.harness.dynamicSizes);
    std::vector<void *> inputs = addresses;
    inputs.resize(layouts.size() + 1);
    if (program.getSizes)
      program.getSizes(inputs.data(), sizes.data());
    auto next = sizes.begin();
    for (Harness::Storage &result :
         llvm::drop_begin(layouts, program.inputCount)) {
      for (int64_t &size : result.contents.shape)
        if (ShapedType::isDynamic(size))
          size = *next++;
      // An empty array needs no room, whatever its other dimensions are.
      result.strides = llvm::is_contained(result.contents.shape, 0)
                           ? SmallVector<int64_t>(result.contents.shape.size())
                           : computeStrides(result.contents.shape);
    }
  }

  void wait() const {
    if (program.isDeviceAbi)
      mgpuStreamSynchronize(stream);
  }

  static inline Invocation *current = nullptr;

  const Program::Impl &program;
  std::vector<Harness::Storage> layouts;
  void *stream = nullptr;
  std::deque<std::string> memory;
  std::vector<DeviceHandle> owners;
  std::vector<void *> addresses;
  Observations *observations = nullptr;
  /// The results that the caller has to free.
  std::set<void *> returned;
};
} // namespace

Program::Program() : impl(std::make_unique<Impl>()) {}
Program::~Program() = default;

/// The JIT reports a missing function without a location, and late.
static LogicalResult checkExternalCalls(ModuleOp module,
                                        ArrayRef<StringRef> libraries) {
  for (StringRef library : libraries)
    llvm::sys::DynamicLibrary::LoadLibraryPermanently(library.str().c_str());
  for (auto function : module.getOps<func::FuncOp>()) {
    std::string name = function.getName().str();
    if (function->hasAttr("llvm.emit_c_interface"))
      name.insert(0, "_mlir_ciface_");
    if (!function.isExternal() || name == kBoundsPrinterName)
      continue;
    if (SymbolTable::symbolKnownUseEmpty(function, module))
      function->removeAttr("llvm.emit_c_interface");
    else if (!llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name))
      return emitError(function.getLoc(),
                       "cannot run the program: no library defines ")
             << name;
  }
  return success();
}

/// Upstream's lowering would abort, which looks like a crash of the tuner.
static void reportAssertions(ModuleOp module) {
  RuntimeCalls runtime(module);
  for (auto function : llvm::to_vector(module.getOps<func::FuncOp>()))
    function.walk([&](cf::AssertOp assertion) {
      runtime.setInsertionPoint(assertion);
      runtime.checkCondition(assertion.getMsg(), assertion.getArg());
      assertion.erase();
    });
}

/// Erases what the harness does not need, which would take time to compile.
static LogicalResult keepOnlyHarness(ModuleOp module) {
  for (auto each : module.getOps<func::FuncOp>())
    if (each.getName() != kHarnessName && each.getName() != kSizesName)
      each.setPrivate();
  PassManager passes(module.getContext());
  passes.addPass(createSymbolDCEPass());
  if (failed(passes.run(module)))
    return failure();
  // That pass cannot follow a reference into a binary.
  DenseSet<StringAttr> launched;
  module.walk([&](gpu::LaunchFuncOp launch) {
    launched.insert(launch.getKernelModuleName());
  });
  for (auto binary : llvm::make_early_inc_range(module.getOps<gpu::BinaryOp>()))
    if (!launched.contains(binary.getNameAttr()))
      binary.erase();
  return success();
}

FailureOr<std::unique_ptr<Program>>
Program::compile(func::FuncOp entry, ArrayRef<Array> arguments, bool isQuiet) {
  auto module = entry->getParentOfType<ModuleOp>();
  std::unique_ptr<Program> program(new Program);
  Impl &impl = *program->impl;
  impl.isDeviceAbi = hasDeviceAbi(entry);
  impl.inputCount = arguments.size();

  SmallVector<std::string> paths{getInstalledPath(kRuntimeLibraryPath)};
  for (StringRef name :
       {"libmlir_c_runner_utils.so", "libmlir_runner_utils.so"})
    if (std::string path = getUpstreamLibraryPath(name);
        llvm::sys::fs::exists(path))
      paths.push_back(path);
  SmallVector<StringRef> libraries(paths.begin(), paths.end());
  if (failed(checkExternalCalls(module, libraries)))
    return failure();
  FailureOr<Harness> harness = addHarness(entry, arguments, isQuiet);
  if (failed(harness) || failed(keepOnlyHarness(module)))
    return failure();
  reportAssertions(module);
  if (failed(lowerHostCode(module)))
    return failure();
  impl.harness = std::move(*harness);

  std::unique_ptr<llvm::TargetMachine> machine = createJitMachine();
  auto transform = [&](llvm::Module *code) {
    if (llvm::Function *allocator = code->getFunction("malloc"))
      allocator->setName(kAllocatorName);
    // Unrolling an original's deep nests takes far longer than running them.
    optimize(*code, *machine, /*unrolls=*/false);
    return llvm::Error::success();
  };
  ExecutionEngineOptions options;
  options.transformer = transform;
  options.sharedLibPaths = libraries;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  if (llvm::Error error =
          ExecutionEngine::create(module, options, createJitMachine())
              .moveInto(impl.engine))
    return emitError(module.getLoc(), toString(std::move(error)));
  impl.engine->registerSymbols([](llvm::orc::MangleAndInterner mangle) {
    void *(*allocateZeros)(size_t) = [](size_t bytes) {
      return std::calloc(bytes, 1);
    };
    return llvm::orc::SymbolMap{
        {mangle(kAllocatorName),
         {llvm::orc::ExecutorAddr::fromPtr(allocateZeros),
          llvm::JITSymbolFlags::Exported}},
        {mangle(kObserverName),
         {llvm::orc::ExecutorAddr::fromPtr(&Invocation::observe),
          llvm::JITSymbolFlags::Exported}}};
  });
  FailureOr<void *> address =
      orDiagnose(module.getLoc(), impl.engine->lookup(kHarnessName));
  if (failed(address))
    return failure();
  impl.entry = reinterpret_cast<void (*)(void **)>(*address);
  if (impl.harness.dynamicSizes > 0)
    impl.getSizes = reinterpret_cast<void (*)(void **, int64_t *)>(
        cantFail(impl.engine->lookup(kSizesName)));
  impl.engine->initialize();
  return program;
}

Observations Program::run(ArrayRef<Array> arguments) {
  Invocation invocation(*impl, arguments);
  Observations observations;
  invocation.call(&observations);
  for (size_t index = 0; index < impl->harness.storage.size(); ++index)
    (index < impl->inputCount ? observations.arguments : observations.results)
        .push_back(invocation.read(index));
  return observations;
}

std::vector<double> Program::time(ArrayRef<Array> arguments) {
  using Clock = std::chrono::steady_clock;
  constexpr size_t kMinCalls = 5, kMaxCalls = 1000;
  constexpr auto kDuration = std::chrono::milliseconds(500);
  Invocation invocation(*impl, arguments);
  std::vector<double> samples;
  for (auto end = Clock::now() + kDuration;
       samples.size() < kMinCalls ||
       (samples.size() < kMaxCalls && Clock::now() < end);) {
    auto start = Clock::now();
    invocation.call(nullptr);
    samples.push_back(
        std::chrono::duration<double, std::micro>(Clock::now() - start)
            .count());
  }
  return samples;
}
