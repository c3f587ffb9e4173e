//===- Settings.cpp - What the user says of arguments ---------------------===//

#include "autotune/Input/Settings.h"

#include "autotune/Input/Files.h"

#include "llvm/ADT/StringExtras.h"

using namespace autotune;
using namespace llvm;

Expected<ArgumentSetting> ArgumentSetting::parse(StringRef text) {
  auto [key, value] = text.split('=');
  auto [function, position] = key.rsplit(':');
  ArgumentSetting setting{function.ltrim('@').str(), 0, value.str()};
  if (function.empty() || value.empty() ||
      !to_integer(position, setting.position, 10))
    return createStringError("invalid setting '" + text +
                             "'; expected FUNC:ARG=VALUE, with ARG from 0");
  return setting;
}

Error autotune::parseSettings(ArrayRef<std::string> texts,
                              std::vector<ArgumentSetting> &settings) {
  for (const std::string &text : texts)
    if (Error error =
            ArgumentSetting::parse(text).moveInto(settings.emplace_back()))
      return error;
  return Error::success();
}

Expected<SmallVector<int64_t>> autotune::parseShape(StringRef text) {
  SmallVector<int64_t> shape;
  for (StringRef size : split(text, 'x'))
    if (!to_integer(size, shape.emplace_back(), 10) || shape.back() < 0)
      return createStringError("invalid shape '" + text +
                               "'; expected sizes such as 4x512");
  return shape;
}

Expected<SmallVector<SizeRange>> autotune::parseRanges(StringRef text) {
  constexpr int64_t kMaxSize = int64_t{1} << 40;
  SmallVector<SizeRange> ranges;
  for (StringRef rest : split(text, 'x')) {
    auto &[min, max, divisor] = ranges.emplace_back();
    bool isBad = rest.consumeInteger(10, min);
    max = min;
    if (rest.consume_front("..")) {
      isBad |= rest.consumeInteger(10, max);
      isBad |= rest.consume_front("/") && rest.consumeInteger(10, divisor);
    }
    if (isBad || !rest.empty() || min < 0 || max > kMaxSize || divisor < 1 ||
        max - max % divisor < std::max<int64_t>(min, 1))
      return createStringError("invalid range '" + text +
                               "'; expected sizes such as 1..64x4096, or "
                               "8..4096/8 for multiples of 8");
  }
  return ranges;
}

Expected<Array> autotune::readArray(StringRef path, ElementType type) {
  auto file = openInput(path);
  Expected<Array> array =
      file ? parseNpy((*file)->getBuffer()) : file.takeError();
  if (!array)
    return createStringError("cannot read " + path + ": " +
                             toString(array.takeError()));
  if (!adaptElementType(*array, type))
    return createStringError(path + " holds " + array->describeType());
  return array;
}
