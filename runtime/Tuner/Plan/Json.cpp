//===- Json.cpp - Parsing JSON of bounded depth ---------------------------===//

#include "runtime/Tuner/Plan/Json.h"

using namespace llvm;

constexpr int kMaxDepth = 64;

Expected<json::Value> autotune::parseJsonValue(StringRef text) {
  int depth = 0;
  bool isInString = false;
  for (size_t position = 0; position < text.size(); ++position) {
    char next = text[position];
    if (next == '"')
      isInString = !isInString;
    else if (isInString)
      position += next == '\\';
    else if (next == ']' || next == '}')
      --depth;
    else if ((next == '[' || next == '{') && ++depth > kMaxDepth)
      return createStringError("it nests deeper than " + Twine(kMaxDepth) +
                               " levels");
  }
  return json::parse(text);
}
