//===- Chunks.cpp - The launches of a scan --------------------------------===//
//
// A row's last chunk may reach past its end. What the threads there compute
// comes after every real column, so it changes none of them, and the combiner
// needs no identity.
//
//===----------------------------------------------------------------------===//

#include "lib/CodeGen/Generators/Scan/Chunks.h"
#include "lib/CodeGen/Generators/Scan/Mailboxes.h"

using namespace mlir;
using namespace autotune;
using namespace autotune::scan;

namespace {
class ScanTeam {
public:
  ScanTeam(const KernelStructure &structure, const Scan &scan,
           const ScanShape &shape, KernelFunction &function);

  /// Stores the total of the team's part of its row.
  void sumPart(ArrayRef<Buffer> parts);
  /// Scans that part, after the totals of those before it.
  void scanPart(ArrayRef<Buffer> parts);
  /// Does both at once, for a part of one chunk.
  void scanChained(ArrayRef<Buffer> buffers);

private:
  /// What the threads before this one have, and what all of them have.
  struct Sums {
    Values before, total;
  };

  Values forEachChunk(ValueRange carried,
                      function_ref<Values(Int, AffineExpr, ValueRange)> body);
  Indices getLoops(AffineExpr column) {
    return scan.getLoops(domain, row, addressing.clamp(column, shape.columns));
  }
  Values getState(ValueRange outputs) const {
    return llvm::map_to_vector(
        scan.accumulators, [&](unsigned output) { return outputs[output]; });
  }
  Values getOutputs(ValueRange state);
  Values join(ValueRange earlier, ValueRange later) {
    return evaluator.join(scan.op, *combiner, earlier, later);
  }
  Values sumItems(AffineExpr first);
  Sums sumTeam(Values own, Int chunk);
  void addResults(ResultWriter &results, AffineExpr column, bool areOfRows,
                  Int condition);
  Values scanItems(AffineExpr first, Values state);

  const KernelStructure &structure;
  const Scan &scan;
  const Combiner *combiner;
  const ScanShape &shape;
  KernelFunction &function;
  Emitter &emit;
  Addressing &addressing;
  Evaluator &evaluator;
  const IndexDomain &domain;
  SharedMemory shared;
  /// The team's place in the block, the thread's in the team, and the block's
  /// among those of the row.
  Int place, member, split;
  AffineExpr row;
  Int hasRow;
};
} // namespace

ScanTeam::ScanTeam(const KernelStructure &structure, const Scan &scan,
                   const ScanShape &shape, KernelFunction &function)
    : structure(structure), scan(scan),
      combiner(scan.combiner ? &*scan.combiner : nullptr), shape(shape),
      function(function), emit(function.emit), addressing(function.addressing),
      evaluator(function.evaluator), domain(addressing.getDomain()),
      shared(function) {
  Int thread = emit.getThreadIndex(), block = emit.getBlockIndex();
  place = shape.isColumnMajor ? thread % shape.teams : thread / shape.threads;
  member = shape.isColumnMajor ? thread / shape.teams : thread % shape.threads;
  Int parts = addressing.materialize(shape.countParts()).to(emit.getI32Type());
  split = block % parts;
  AffineExpr team =
      addressing.addVariable(block / parts, shape.rows.ceilDiv(shape.teams)) *
          shape.teams +
      addressing.addVariable(place, shape.teams);
  row = addressing.clamp(team, shape.rows);
  hasRow = addressing.isInRange(team, shape.rows);
}

/// The body takes the chunk's number, and the thread's first column in it.
Values
ScanTeam::forEachChunk(ValueRange carried,
                       function_ref<Values(Int, AffineExpr, ValueRange)> body) {
  Type type = addressing.getIndexType();
  Int chunks = addressing.materialize(shape.countChunks());
  return emit.loop(
      emit.getInt(0, type), chunks, 1, carried,
      [&](Int chunk, ValueRange before) {
        AffineExpr slot = addressing.addVariable(
            (split.to(type) * chunks + chunk) * shape.threads + member.to(type),
            shape.countChunks() * shape.countParts() * shape.threads);
        return body(chunk, slot * shape.items, before);
      },
      Emitter::Unroll::Never);
}

/// The op does not read its other outputs.
Values ScanTeam::getOutputs(ValueRange state) {
  Values outputs;
  for (unsigned output : llvm::seq(scan.op->getNumResults()))
    outputs.push_back(emit.getZero(getAccumulatorType(scan.op, output)));
  for (auto [output, value] : llvm::zip_equal(scan.accumulators, state))
    outputs[output] = value;
  return outputs;
}

Values ScanTeam::sumItems(AffineExpr first) {
  bool hasIdentity = combiner->kind == Combiner::Kind::Separate;
  Values state;
  if (hasIdentity)
    state = evaluator.getIdentity(scan.op, *combiner);
  else
    for (auto [term, output] :
         llvm::zip_equal(combiner->terms, combiner->outputs))
      state.push_back(emit.convertFloat(
          evaluator.evaluateInBody(scan.op, term, getLoops(first)),
          getAccumulatorType(scan.op, output)));
  for (int64_t item = hasIdentity ? 0 : 1; item < shape.items; ++item)
    state = getState(
        evaluator.step(scan.op, getLoops(first + item), getOutputs(state)));
  return state;
}

/// The first thread's `before` means nothing.
ScanTeam::Sums ScanTeam::sumTeam(Values own, Int chunk) {
  int64_t warps = shape.countWarps(), lanes = shape.threads / warps;
  Sums sums{own, own};
  // Takes in the total of the neighbours that come before the thread's group of
  // `width`, if they do.
  auto prepend = [&](Int isLater, ValueRange earlier, int64_t width) {
    Values before = emit.selectEach((member % width).equals(0), earlier,
                                    join(earlier, sums.before));
    sums.before = emit.selectEach(isLater, before, sums.before);
  };
  for (int64_t width = 1; width < lanes; width *= 2) {
    Values other = llvm::map_to_vector(sums.total, [&](Value value) {
      return emit.shuffleXor(value,
                             width * (shape.isColumnMajor ? shape.teams : 1));
    });
    Int isLater = (member & width) >= 1;
    prepend(isLater, other, width);
    sums.total = join(emit.selectEach(isLater, other, sums.total),
                      emit.selectEach(isLater, sums.total, other));
  }
  if (warps == 1)
    return sums;

  // Chunks take turns in two halves of the memory, which saves a second
  // barrier.
  int64_t bytes = shape.getSharedBytes();
  Int first =
      (chunk.to(emit.getI32Type()) & 1) * (bytes * std::ssize(own)) + place * 8;
  Int warp = member / lanes;
  emit.when((member % lanes).equals(0), [&] {
    for (int64_t value = 0; value < std::ssize(own); ++value)
      shared.store(first + warp * (8 * shape.teams) + value * bytes,
                   sums.total[value]);
  });
  gpu::BarrierOp::create(emit);
  Values earlier = own;
  for (int64_t each = 0; each < warps; ++each) {
    Values part;
    for (int64_t value = 0; value < std::ssize(own); ++value)
      part.push_back(
          shared.loadScalar(first + (each * 8 * shape.teams + value * bytes),
                            own[value].getType()));
    sums.total = each == 0 ? part : join(sums.total, part);
    earlier = emit.selectEach(warp.equals(each + 1), sums.total, earlier);
  }
  prepend(warp >= 1, earlier, lanes);
  return sums;
}

void ScanTeam::addResults(ResultWriter &results, AffineExpr column,
                          bool areOfRows, Int condition) {
  for (auto [result, value, position] :
       llvm::enumerate(structure.getComputedValues(),
                       structure.getResultPositions(domain, getLoops(column))))
    if ((getSizes(value).getProduct() == shape.rows) == areOfRows)
      results.add(result, position, condition);
}

/// Runs the op itself on the thread's columns, and stores what that gives.
Values ScanTeam::scanItems(AffineExpr first, Values state) {
  ResultWriter results(structure, function);
  DenseMap<Value, Int> conditions;
  for (int64_t item = 0; item < shape.items; ++item) {
    Int isInside = addressing.isInRange(first + item, shape.columns);
    // Elements are stored together only under the very same condition.
    Int &isStored = conditions[isInside];
    isStored = isStored ? isStored : both(hasRow, isInside);
    Values outputs =
        evaluator.step(scan.op, getLoops(first + item), getOutputs(state));
    evaluator.finish(scan.op, outputs);
    addResults(results, first + item, /*areOfRows=*/false, isStored);
    state = emit.selectEach(isInside, getState(outputs), state);
  }
  results.flush();

  Int last = addressing.materialize(shape.columns - 1);
  emit.when(
      both(hasRow,
           addressing.materialize(first).equals(last - last % shape.items)),
      [&] {
        evaluator.finish(scan.op, getOutputs(state));
        addResults(results, domain.getConstant(0), /*areOfRows=*/true, Int());
        results.flush();
      });
  return state;
}

void ScanTeam::sumPart(ArrayRef<Buffer> parts) {
  Values nothing = llvm::map_to_vector(parts, [&](const Buffer &buffer) {
    return emit.getZero(buffer.elementType);
  });
  Values total = forEachChunk(
      nothing, [&](Int chunk, AffineExpr first, ValueRange before) {
        Values own = sumTeam(sumItems(first), chunk).total;
        return emit.selectEach(chunk.equals(0), own, join(before, own));
      });
  AffineExpr offset =
      addressing.addVariable(split, shape.splits) * domain.getExpr(shape.rows) +
      row;
  Int isWriter = both(hasRow, member.equals(0));
  for (auto [buffer, value] : llvm::zip_equal(parts, total))
    addressing.store(buffer, {{offset, value, isWriter}});
}

void ScanTeam::scanPart(ArrayRef<Buffer> parts) {
  Values carry =
      getState(evaluator.start(scan.op, getLoops(domain.getConstant(0))));
  if (!parts.empty())
    carry = emit.loop(
        emit.getI32(0), split, 1, carry, [&](Int part, ValueRange before) {
          AffineExpr offset = addressing.addVariable(part, shape.splits) *
                                  domain.getExpr(shape.rows) +
                              row;
          return join(before,
                      llvm::map_to_vector(parts, [&](const Buffer &buffer) {
                        return addressing.load(buffer, offset);
                      }));
        });
  forEachChunk(carry, [&](Int chunk, AffineExpr first, ValueRange before) {
    if (shape.threads == 1)
      return scanItems(first, before);
    Sums sums = sumTeam(sumItems(first), chunk);
    scanItems(first, emit.selectEach(member.equals(0), before,
                                     join(before, sums.before)));
    return join(before, sums.total);
  });
}

/// A run of as many chunks as a block has threads is a *group*. Box `i` of a
/// row gets the total of chunk `i - 1`, or at the start of a group, of all
/// before it. Each thread waits for one box of its group, so the order of the
/// additions is the same in every run, and only the groups wait for each other
/// in turn.
void ScanTeam::scanChained(ArrayRef<Buffer> buffers) {
  Mailboxes boxes(function, buffers);
  auto getBox = [&](Int part) {
    Size count = shape.countParts() + 1;
    return domain.simplify(row * domain.getExpr(count)) +
           addressing.addVariable(part, count);
  };
  Values initial =
      getState(evaluator.start(scan.op, getLoops(domain.getConstant(0))));
  forEachChunk({}, [&](Int, AffineExpr first, ValueRange) {
    Sums sums = sumTeam(sumItems(first), emit.getI32(0));
    Int rank = split % shape.threads,
        endsGroup = rank.equals(shape.threads - 1);
    emit.when(member.equals(0) & endsGroup.equals(0),
              [&] { boxes.post(getBox(split + 1), sums.total); });

    Int wanted = split - rank + member;
    Values seen =
        emit.choose((rank >= member) & (wanted >= 1), 2,
                    ValueRange(initial).getTypes(), [&](int64_t waits) {
                      return waits ? boxes.await(getBox(wanted)) : initial;
                    });
    Values upToOwn =
        emit.selectEach(member.equals(0), seen,
                        join(sumTeam(seen, emit.getI32(1)).before, seen));
    auto getSlot = [&](size_t value) {
      return emit.getI32((2 * std::ssize(seen) + static_cast<int64_t>(value)) *
                         shape.getSharedBytes());
    };
    emit.when(member.equals(rank), [&] {
      emit.when(endsGroup, [&] {
        boxes.post(getBox(split + 1), join(upToOwn, sums.total));
      });
      for (auto [value, sum] : llvm::enumerate(upToOwn))
        shared.store(getSlot(value), sum);
    });
    gpu::BarrierOp::create(emit);
    Values carry;
    for (auto [value, sum] : llvm::enumerate(upToOwn))
      carry.push_back(shared.loadScalar(getSlot(value), sum.getType()));
    scanItems(first, emit.selectEach(member.equals(0), carry,
                                     join(carry, sums.before)));
    return Values();
  });
}

void scan::addScanLaunches(const KernelStructure &structure, const Scan &scan,
                           const ScanShape &shape,
                           CandidateBuilder &candidate) {
  SmallVector<Type> types =
      llvm::map_to_vector(scan.accumulators, [&](unsigned output) {
        return getAccumulatorType(scan.op, output);
      });
  auto add = [&](StringRef suffix, void (ScanTeam::*pass)(ArrayRef<Buffer>)) {
    Launch launch{suffix.str()};
    launch.setBlocks(shape.countBlocks());
    launch.block[0] = shape.threads * shape.teams;
    launch.sharedBytes =
        shape.countSharedCopies() * types.size() * shape.getSharedBytes();
    candidate.addLaunch(launch, [&](KernelFunction &function) {
      ScanTeam team(structure, scan, shape, function);
      (team.*pass)(ArrayRef(function.buffers)
                       .drop_front(candidate.getResultBuffer(
                           structure.kernel.getNumResults())));
    });
  };
  if (shape.isChained) {
    Mailboxes::addScratch(candidate, types,
                          shape.rows * (shape.countParts() + 1));
    return add("", &ScanTeam::scanChained);
  }
  if (shape.splits > 1) {
    for (Type type : types)
      candidate.addScratch(type, shape.rows * shape.splits);
    add("_parts", &ScanTeam::sumPart);
  }
  add("", &ScanTeam::scanPart);
}
