//===- AutotuneOps.td - The dialect's ops ------------------*- tablegen -*-===//

#ifndef AUTOTUNE_DIALECT_AUTOTUNEOPS_TD
#define AUTOTUNE_DIALECT_AUTOTUNEOPS_TD

include "autotune/Dialect/AutotuneDialect.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Autotune_Op<string mnemonic, list<Trait> traits = []>
    : Op<Autotune_Dialect, mnemonic, traits>;

def Autotune_KernelOp : Autotune_Op<"kernel", [
    FunctionOpInterface, HasParent<"::mlir::ModuleOp">, IsolatedFromAbove]> {
  let summary = "What one kernel computes";
  let description = [{
    A pure function from tensors and scalars to tensors. Its body is the
    meaning that every candidate is checked against, and says nothing of how to
    compute it.

    Three attributes complete its contract:

    - `autotune.symbols` lists its `#autotune.symbol`s. An argument with dynamic
      dimensions gives its sizes in `autotune.shape`, a map from those symbols,
      and an `index` argument can give its value in the same way. Each symbol is,
      alone, such a dimension or value. Sizes in the body come from those, by
      `tensor.dim`, `affine.apply`, `arith.addi`, `arith.muli`, and `arith.divui`
      by a known divisor.
    - `autotune.ties` gives for each result the argument that it is *tied* to, or
      -1. A tied result takes its argument's memory, so each element of the
      argument may be read only to compute the one that replaces it. If the
      result is a `tensor.insert_slice` into the argument, the rest of the
      memory is not touched.
    - `autotune.kind` is `pointwise`, `reduction`, `scan`, `contraction`,
      `attention`, `scatter`, `sort`, `nest` or `hand-written`, and decides which
      generators are asked. It is set when the kernel is formed, or else read
      from the body.

    ```mlir
    autotune.kernel @append(
        %rows: tensor<?x64xf32> {autotune.shape = affine_map<()[n] -> (n, 64)>},
        %cache: tensor<256x64xf32>) -> tensor<256x64xf32> attributes {
        autotune.symbols = [#autotune.symbol<max = 128, sample = 100>],
        autotune.ties = array<i64: 1>} {
      %c0 = arith.constant 0 : index
      %n = tensor.dim %rows, %c0 : tensor<?x64xf32>
      %new = tensor.insert_slice %rows into %cache[128, 0] [%n, 64] [1, 1]
          : tensor<?x64xf32> into tensor<256x64xf32>
      autotune.return %new : tensor<256x64xf32>
    }
    ```

    A kernel with symbols may name other kernels in `autotune.variants`. They
    compute the same for narrower ranges of the same symbols. A call runs the first
    whose ranges hold its sizes, and whose `autotune.limit` the product of those
    does not exceed, or else the kernel itself. The product leaves out the symbols
    that do not change the work, such as offsets. If that variant's plan estimates
    its cycles, and another's promises a sixteenth less, the other runs.

    A kernel without results works *in place*. It takes memrefs, of any shape
    and strides, and its body ends in one `scf.parallel` or `gpu.launch`. An
    integer argument can have a typical value in `autotune.sample`. Such a kernel
    can have variants too. Each is measured where its arguments have their
    samples, which for a memref are its sizes and then its strides. The *size* of
    a call is the greatest of its indices and of its dynamic memrefs' numbers of
    elements. A variant has that of its samples in `autotune.size`, and serves
    sizes up to its `autotune.limit`.

    `autotune-emit-candidates` adds `candidates`, best guess first. Delete some
    to narrow the search, or all but one to pin it. `autotune-select` adds
    `winner`.

    ```mlir
    autotune.kernel @negate(%x: tensor<8xf32>) -> tensor<8xf32> {
      %empty = tensor.empty() : tensor<8xf32>
      %y = linalg.generic ... ins(%x : tensor<8xf32>)
                              outs(%empty : tensor<8xf32>) ...
      autotune.return %y : tensor<8xf32>
    }
    ```
  }];
  let arguments = (ins
    SymbolNameAttr:$sym_name,
    TypeAttrOf<FunctionType>:$function_type,
    OptionalAttr<DictArrayAttr>:$arg_attrs,
    OptionalAttr<DictArrayAttr>:$res_attrs,
    OptionalAttr<TypedArrayAttrBase<Autotune_CandidateAttr,
                                    "array of candidates">>:$candidates,
    OptionalAttr<Autotune_WinnerAttr>:$winner
  );
  let regions = (region SizedRegion<1>:$body);
  let builders = [
    OpBuilder<(ins "::llvm::StringRef":$name, "::mlir::FunctionType":$type), [{
      build($_builder, $_state, name, type, {}, {}, {}, {});
    }]>
  ];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() {
      return getFunctionType().getInputs();
    }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes() {
      return getFunctionType().getResults();
    }
    ::mlir::Region *getCallableRegion() { return &getBody(); }
    /// Whether it has symbols.
    bool isDynamic() { return !getSymbols().empty(); }
    std::vector<KernelOp> getVariants();
    ::llvm::SmallVector<SymbolAttr> getSymbols();
    /// The argument's `autotune.shape`, or null.
    ::mlir::AffineMap getDeclaredShape(unsigned argument);
    /// The first argument, and its dimension, that is the symbol alone. An
    /// `index` counts as its own dimension 0.
    std::optional<std::pair<unsigned, unsigned>> findDimensionOf(unsigned symbol);
    /// The loop or launch of a kernel that works in place, else null.
    ::mlir::Operation *getProgram() {
      return getNumResults() == 0 ? getBody().front().back().getPrevNode()
                                  : nullptr;
    }
    ::mlir::ValueRange getReturnedValues() {
      return getBody().front().back().getOperands();
    }
  }];
}

def Autotune_ReturnOp : Autotune_Op<"return", [
    HasParent<"KernelOp">, Pure, Terminator]> {
  let summary = "Gives a kernel's results";
  let arguments = (ins Variadic<AnyRankedTensor>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let hasVerifier = 1;
}

def Autotune_CallOp : Autotune_Op<"call", [
    AttrSizedOperandSegments, DestinationStyleOpInterface,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Runs a kernel";
  let description = [{
    Overwrites the whole of each output with the kernel's result, and does not
    read it. The operands are all tensors or all memrefs. An output may overlap
    an input only if each element of that input is read just to compute the
    element that replaces it.

    An operand may have signed or unsigned integers where the kernel's are
    signless.

    A call repeats its kernel's `autotune.ties`. The output for a tied result is
    the tied input itself, or on memrefs a copy of it, and is updated.

    A kernel that works in place takes only the inputs. The outputs repeat those
    that it may write.

    ```mlir
    %y = autotune.call @negate ins(%x : tensor<8xf32>)
                               outs(%empty : tensor<8xf32>) -> tensor<8xf32>
    autotune.call @negate ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
    ```
  }];
  let arguments = (ins
    FlatSymbolRefAttr:$kernel,
    Variadic<AnyType>:$inputs,
    Variadic<AnyTypeOf<[AnyRankedTensor, AnyMemRef]>>:$outputs
  );
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let assemblyFormat = [{
    $kernel (`ins` `(` $inputs^ `:` type($inputs) `)`)?
    (`outs` `(` $outputs^ `:` type($outputs) `)`)? attr-dict
    (`->` type($results)^)?
  }];
  let extraClassDeclaration = [{
    /// Whether the operand is an input or a tied output.
    bool reads(::mlir::OpOperand &operand);
    ::mlir::MutableOperandRange getDpsInitsMutable() {
      return getOutputsMutable();
    }
  }];
}

def Autotune_ScanOp : Autotune_Op<"scan", [
    RangedTypesMatchWith<"each result has the type of its input", "inputs",
                         "results", "$_self">, Pure]> {
  let summary = "Combines each element with all those before it";
  let description = [{
    Along `dimension`, element `i` of the result combines the input's elements
    `0` to `i`. The region takes the combination of some earlier elements, and
    then that of some later ones. It must be associative, and need not be
    commutative.

    ```mlir
    %sums = autotune.scan %x dimension(1) : tensor<4x100xf32> {
    ^bb0(%earlier: f32, %later: f32):
      %sum = arith.addf %earlier, %later : f32
      autotune.yield %sum : f32
    }
    ```

    Several inputs of one shape are scanned as tuples. This computes
    `h[i] = a[i] * h[i - 1] + b[i]`:

    ```mlir
    %decay, %h = autotune.scan %a, %b dimension(0)
        : tensor<100xf32>, tensor<100xf32> {
    ^bb0(%a1: f32, %b1: f32, %a2: f32, %b2: f32):
      %product = arith.mulf %a1, %a2 : f32
      %sum = math.fma %a2, %b1, %b2 : f32
      autotune.yield %product, %sum : f32, f32
    }
    ```
  }];
  let arguments = (ins Variadic<AnyRankedTensor>:$inputs, I64Attr:$dimension);
  let results = (outs Variadic<AnyRankedTensor>:$results);
  let regions = (region SizedRegion<1>:$combiner);
  let assemblyFormat = [{
    $inputs `dimension` `(` $dimension `)` attr-dict `:` type($inputs) $combiner
  }];
  let hasVerifier = 1;
}

def Autotune_ScatterOp : Autotune_Op<"scatter", [
    AllTypesMatch<["dest", "result"]>, AllElementTypesMatch<["updates", "dest"]>,
    DestinationStyleOpInterface, Pure]> {
  let summary = "Updates the slices of a tensor that indices pick";
  let description = [{
    There is one tensor of signed indices for each of `dimensions`, and all have
    one shape. Each of their elements picks a slice of `dest`, made of its other
    dimensions. `updates` has the indices' dimensions, and then the slice's.

    The region takes an element of `dest` and one of `updates`, and gives the new
    element. Updates of one slice are made in the order of their indices, so if
    the region gives its second argument, the last one stays. With more than 512
    updates, a sum of floats may be grouped in any way. An update with an index
    out of range is dropped.

    ```mlir
    %new = autotune.scatter %rows into %table[%ids] dimensions [0]
        : tensor<16x64xf32> into tensor<1000x64xf32>[tensor<16xi64>] {
    ^bb0(%old: f32, %update: f32):
      %sum = arith.addf %old, %update : f32
      autotune.yield %sum : f32
    }
    ```
  }];
  let arguments = (ins AnyRankedTensor:$updates, AnyRankedTensor:$dest,
                       Variadic<RankedTensorOf<[AnySignlessIntegerOrIndex]>>:$indices,
                       DenseI64ArrayAttr:$dimensions);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$combiner);
  let assemblyFormat = [{
    $updates `into` $dest `[` $indices `]` `dimensions` $dimensions attr-dict `:`
    type($updates) `into` type($dest) `[` type($indices) `]` $combiner
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The dimensions of `dest` that no index gives.
    ::llvm::SmallVector<int64_t> getSliceDimensions();
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getDestMutable(); }
  }];
}

def Autotune_SortOp : Autotune_Op<"sort", [
    AllElementTypesMatch<["keys", "values"]>, AllShapesMatch<["values", "positions"]>,
    Pure]> {
  let summary = "Sorts along a dimension, or finds the first few in that order";
  let description = [{
    Gives the sorted keys, and the position that each had. Equal keys keep their
    order. The two zeros are equal, and NaN is greater than any number. Integers
    are signed, unless the op says `unsigned`.

    If the results are shorter than the keys along `dimension`, they are the first
    of the sorted keys. This gives the 50 greatest of each row:

    ```mlir
    %best, %tokens = autotune.sort descending %logits dimension(1)
        : tensor<8x32000xbf16> -> tensor<8x50xbf16>, tensor<8x50xi64>
    ```
  }];
  let arguments = (ins RankedTensorOf<[AnySignlessIntegerOrIndex, AnyFloat]>:$keys,
                       I64Attr:$dimension, UnitAttr:$descending,
                       UnitAttr:$is_unsigned);
  let results = (outs AnyRankedTensor:$values,
                      RankedTensorOf<[I32, I64, Index]>:$positions);
  let assemblyFormat = [{
    (`descending` $descending^)? (`unsigned` $is_unsigned^)? $keys
    `dimension` `(` $dimension `)` attr-dict `:` type($keys) `->` type($values) `,`
    type($positions)
  }];
  let hasVerifier = 1;
  let hasCanonicalizeMethod = 1;
}

def Autotune_YieldOp : Autotune_Op<"yield", [
    ParentOneOf<["ScanOp", "ScatterOp"]>, Pure, Terminator]> {
  let summary = "Gives the results of a combiner";
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict $values `:` type($values)";
}

def Autotune_SymbolOp : Autotune_Op<"symbol", [Pure]> {
  let summary = "Names a size in host code";
  let description = [{
    Gives its operand, and makes it the function's symbol number `position`.
    Between `autotune-bind-sizes` and `autotune-unbind-sizes`, every dynamic size
    that fusion may use is an `affine.apply` of such values.

    ```mlir
    %n = autotune.symbol 0 = %dim : <divisor = 4>
    ```
  }];
  let arguments = (ins Index:$value, ConfinedAttr<I32Attr, [IntNonNegative]>:$position,
                       Autotune_SymbolAttr:$symbol);
  let results = (outs Index:$result);
  let assemblyFormat = "$position `=` $value `:` $symbol attr-dict";
}

def Autotune_ShapedOp : Autotune_Op<"shaped", [
    AllTypesMatch<["source", "result"]>, Pure]> {
  let summary = "Says what a tensor's dynamic sizes are";
  let description = [{
    Gives its operand. It marks a tensor whose sizes do not follow from the op
    that makes it, such as an argument.

    ```mlir
    %x = autotune.shaped %arg0[%n] : tensor<?x64xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source, Variadic<Index>:$sizes);
  let results = (outs AnyRankedTensor:$result);
  let assemblyFormat = "$source `[` $sizes `]` attr-dict `:` type($source)";
  let hasVerifier = 1;
}

def NotEmpty : AttrConstraint<
    CPred<"!::llvm::cast<::mlir::DenseArrayAttr>($_self).empty()">,
    "with at least one value">;

def Autotune_KnobOp : Autotune_Op<"knob", [Pure]> {
  let summary = "A value for the tuner to choose";
  let description = [{
    Each `gpu.launch` or `gpu.launch_func` that depends on a knob is tried with
    each of its values. The first values are the baseline, whose results all
    others must match. Host code always sees the first value.

    ```mlir
    %block = autotune.knob "block" [256, 64, 128, 512] : index
    ```
  }];
  let arguments = (ins StrAttr:$name,
                       ConfinedAttr<DenseI64ArrayAttr, [NotEmpty]>:$values);
  let results = (outs AnySignlessIntegerOrIndex:$result);
  let assemblyFormat = "$name $values attr-dict `:` type($result)";
}

def Autotune_RequireOp : Autotune_Op<"require"> {
  let summary = "Rules out settings of knobs";
  let description = [{
    A setting for which the condition is false is not a candidate.

    ```mlir
    autotune.require %fits, "tile must fit in shared memory"
    ```
  }];
  let arguments = (ins I1:$condition, StrAttr:$message);
  let assemblyFormat = "$condition `,` $message attr-dict";
}

#endif // AUTOTUNE_DIALECT_AUTOTUNEOPS_TD
