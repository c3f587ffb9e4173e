//===- AutotuneDialect.td - The dialect and its attributes -*- tablegen -*-===//

#ifndef AUTOTUNE_DIALECT_AUTOTUNEDIALECT_TD
#define AUTOTUNE_DIALECT_AUTOTUNEDIALECT_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/DialectBase.td"

def Autotune_Dialect : Dialect {
  let name = "autotune";
  let cppNamespace = "::autotune";
  let summary = "Kernels, their candidates and their winners";
  let description = [{
    Holds a program between `autotune-outline` and `autotune-apply`. Each stage
    prints and parses, so the IR can be edited between two passes.

    The module's `autotune.target` says what the candidates are for. An op that
    stays on the host has the reason in `autotune.on_host`. A kernel's
    `autotune.schedule` is the text of a transform script for it.

    A front end may write `autotune.scan`, `autotune.scatter` and `autotune.sort`,
    for which upstream has no op. It may also mark a `linalg.generic` or a
    `linalg.reduce` that has one input for each accumulator as
    `autotune.associative`, which lets its steps be grouped in any way. It may mark
    the `arith.mulf` of one contraction as `autotune.tf32`, which allows that
    relaxation there alone.
  }];
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
}

class Autotune_Attr<string name, string attrMnemonic>
    : AttrDef<Autotune_Dialect, name> {
  let mnemonic = attrMnemonic;
}

def Autotune_TargetAttr : Autotune_Attr<"Target", "target"> {
  let summary = "The device that candidates are made for";
  let description = [{
    `arch` is `host` or a GPU architecture. `allow` lists the numerical
    relaxations that candidates may take beyond the default ones.

    ```mlir
    #autotune.target<arch = "sm_90a", model = "NVIDIA H200", processors = 132,
                     shared_bytes = 232448, allow = "tf32">
    ```
  }];
  let parameters = (ins
    StringRefParameter<>:$arch,
    StringRefParameter<"", [{""}]>:$model,
    "int64_t":$processors,
    "int64_t":$shared_bytes,
    StringRefParameter<"", [{""}]>:$allow
  );
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    bool isHost() const { return getArch() == "host"; }
    bool allows(::llvm::StringRef relaxation) const;
  }];
}

def Autotune_RangeAttr : Autotune_Attr<"Range", "range"> {
  let summary = "The values that a size usually has";
  let description = [{
    These are the multiples of `divisor` from `min` to `max`. They decide what
    is measured, and other values are still allowed.

    ```mlir
    #autotune.range<min = 8, max = 4096, divisor = 8>
    ```
  }];
  let parameters = (ins
    "int64_t":$min,
    "int64_t":$max,
    DefaultValuedParameter<"int64_t", "1">:$divisor
  );
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The range of a size that was given none.
    static RangeAttr getDefault(::mlir::MLIRContext *context) {
      return get(context, 1, 8192, 1);
    }
    /// A value to measure at. `step` goes from zero to one on a logarithmic
    /// scale. If it can be, the value is an odd multiple of the divisor, which
    /// shows faults at the edges of tiles.
    int64_t getSample(double step) const;
  }];
}

def Autotune_SymbolAttr : Autotune_Attr<"Symbol", "symbol"> {
  let summary = "A size that a kernel learns at run time";
  let description = [{
    The size is a multiple of `divisor` from `min` to `max`. A call with any
    other size fails, and writes nothing.

    With a `sample`, candidates are checked and timed at that size, and the
    winner's one binary serves all others. Without one,
    `autotune-emit-candidates` gives the kernel variants that cover the `usual`
    range, or else a default one.

    A variant may also bound products of its symbols, such as batch times
    length. The symbols whose n-th entry in `products` is not zero all have the
    same entry there, and their product is at most that.

    ```mlir
    #autotune.symbol<min = 8, max = 4096, divisor = 8, sample = 512>
    #autotune.symbol<usual = <min = 1, max = 64>>
    ```
  }];
  let parameters = (ins
    DefaultValuedParameter<"int64_t", "0">:$min,
    DefaultValuedParameter<"int64_t", "::autotune::kMaxSymbol">:$max,
    DefaultValuedParameter<"int64_t", "1">:$divisor,
    DefaultValuedParameter<"int64_t", "0">:$sample,
    OptionalParameter<"RangeAttr">:$usual,
    OptionalParameter<"::mlir::DenseI64ArrayAttr">:$products
  );
  let builders = [AttrBuilder<(ins "int64_t":$min, "int64_t":$max,
      "int64_t":$divisor, "int64_t":$sample, "RangeAttr":$usual), [{
    return $_get($_ctxt, min, max, divisor, sample, usual, nullptr);
  }]>];
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let extraClassDeclaration = [{
    /// The symbol as a size. Without a sample, it gets a typical one.
    Size getSize(unsigned position) const;
  }];
}

def Autotune_CandidateAttr : Autotune_Attr<"Candidate", "candidate"> {
  let summary = "A generator and a value for each of its knobs";
  let description = [{
    ```mlir
    #autotune.candidate<"loops", {block_x = 128, block_y = 1, order = 0,
                                  rows = 1, vector = 4}>
    ```
  }];
  let parameters = (ins StringRefParameter<>:$generator,
                        "::mlir::DictionaryAttr":$knobs);
  let assemblyFormat = "`<` $generator `,` $knobs `>`";
  let genVerifyDecl = 1;
  let builders = [AttrBuilder<(ins "const Candidate &":$candidate)>];
  let extraClassDeclaration = [{
    Candidate getValue() const;

    /// For a whole list, these are faster than converting each candidate.
    static ::mlir::ArrayAttr getArray(::mlir::MLIRContext *context,
                                      ::llvm::ArrayRef<Candidate> candidates);
    static std::vector<Candidate> getValues(::mlir::ArrayAttr array);
  }];
}

def Autotune_WinnerAttr : Autotune_Attr<"Winner", "winner"> {
  let summary = "The selected candidate, exactly as it was timed";
  let description = [{
    `binary` is a cubin, or a shared object for the host device. `plan` lists
    its scratch buffers and launches.
  }];
  let parameters = (ins Autotune_CandidateAttr:$candidate,
                        "::mlir::DictionaryAttr":$plan,
                        "::mlir::StringAttr":$binary);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
  let builders = [AttrBuilder<(ins "const Candidate &":$candidate,
                                   "const CompiledKernel &":$kernel)>];
  let extraClassDeclaration = [{
    LaunchPlan getLaunchPlan() const;
  }];
}

#endif // AUTOTUNE_DIALECT_AUTOTUNEDIALECT_TD
