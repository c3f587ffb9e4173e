//===- TmTensor.cpp - Parsing torch-mlir's dialect ------------------------===//

#include "autotune/Dialect/TmTensor.h"

#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using namespace autotune;

MLIR_DEFINE_EXPLICIT_TYPE_ID(autotune::TmTensorDialect)

TmTensorDialect::TmTensorDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<TmTensorDialect>()) {
  allowUnknownOperations();
}

static ParseResult parseTypedOperands(OpAsmParser &parser,
                                      OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<Type> types;
  return failure(parser.parseOperandList(operands) ||
                 parser.parseOptionalColonTypeList(types) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(),
                                        state.operands));
}

/// Each op is a list of `NAME(ATTRIBUTE)`, `ins(...)` and `outs(...)`, and then
/// perhaps a region.
static ParseResult parseTmTensorOp(OpAsmParser &parser, OperationState &state) {
  for (StringRef clause; clause != "outs";) {
    Attribute value;
    if (parser.parseOptionalAttrDict(state.attributes) ||
        parser.parseKeyword(&clause) || parser.parseLParen() ||
        (clause == "ins" || clause == "outs"
             ? parseTypedOperands(parser, state)
             : parser.parseAttribute(value, clause, state.attributes)) ||
        parser.parseRParen())
      return failure();
  }
  std::unique_ptr<Region> region;
  if (OptionalParseResult parsed = parser.parseOptionalRegion(region);
      parsed.has_value()) {
    if (failed(*parsed))
      return failure();
    state.addRegion(std::move(region));
  }
  return failure(succeeded(parser.parseOptionalArrow()) &&
                 parser.parseTypeList(state.types));
}

std::optional<Dialect::ParseOpHook>
TmTensorDialect::getParseOperationHook(StringRef name) const {
  return ParseOpHook(name == "tm_tensor.yield" ? parseTypedOperands
                                               : parseTmTensorOp);
}
