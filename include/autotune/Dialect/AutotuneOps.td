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
    `outs` `(` $outputs `:` type($outputs) `)` attr-dict
    (`->` type($results)^)?
  }];
  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() {
      return getOutputsMutable();
    }
  }];
}

#endif // AUTOTUNE_DIALECT_AUTOTUNEOPS_TD
