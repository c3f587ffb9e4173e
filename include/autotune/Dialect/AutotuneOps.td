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
    - `autotune.kind` is `pointwise`, `reduction`, `contraction`, `attention`,
      `scatter`, `nest` or `hand-written`, and decides which generators are
      asked. It is set when the kernel is formed, or else read from the body.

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
