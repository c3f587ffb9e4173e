//===- Fuzz.cpp - libFuzzer targets for the parsers -----------------------===//
//
// $FUZZ_TARGET names the parser. Besides surviving, each must read back what is
// written from anything that it accepts.
//
//===----------------------------------------------------------------------===//

#include "autotune/Execution/Arguments.h"
#include "autotune/Input/Array.h"
#include "autotune/Options/Options.h"
#include "runtime/Tuner/Database/Export.h"
#include "runtime/Tuner/Plan/Protocol.h"
#include "runtime/Tuner/Process/Message.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace autotune;
using namespace llvm;

static void require(bool holds) {
  if (!holds)
    std::abort();
}

template <typename... Bodies>
static void fuzzBodies(StringRef text) {
  (consumeError(parseJson<Bodies>(text).takeError()), ...);
}

/// The frames of `bytes`, up to the first error, if they arrive in such pieces.
static std::string decodeFrames(StringRef bytes, size_t piece) {
  FrameDecoder decoder;
  std::string frames;
  for (; !bytes.empty(); bytes = bytes.substr(piece)) {
    decoder.append(bytes.take_front(piece));
    while (true) {
      std::optional<Message> message;
      if (errorToBool(decoder.next().moveInto(message)))
        return frames;
      if (!message)
        break;
      frames += encodeFrame(*message);
    }
  }
  return frames;
}

static void fuzzMessages(StringRef bytes) {
  std::string frames = decodeFrames(bytes, bytes.size());
  require(decodeFrames(bytes, 7) == frames);
  require(decodeFrames(frames, frames.size()) == frames);
  fuzzBodies<CompileRequest, CompileReply, MeasureRequest, MeasureReply, Phase,
             DeviceInfo, std::vector<Trial>>(bytes);
}

static void fuzzNpy(StringRef bytes) {
  std::optional<Array> array = expectedToOptional(parseNpy(bytes));
  if (!array)
    return;
  std::string file;
  raw_string_ostream os(file);
  printNpy(*array, os);
  std::optional<Array> again = expectedToOptional(parseNpy(file));
  require(again && again->shape == array->shape &&
          adaptElementType(*again, array->type));
  // A signalling NaN in bf16 comes back quiet.
  require(array->type == ElementType::BF16 || again->bytes == array->bytes);
}

static void fuzzExport(StringRef text) {
  auto rewrite = [](StringRef from) {
    std::string to;
    raw_string_ostream os(to);
    if (auto records = expectedToOptional(parseExport(from)))
      printExport(*records, os);
    return to;
  };
  std::string once = rewrite(text);
  require(rewrite(once) == once);
}

static void fuzzOptions(StringRef text) {
  for (std::string TuneOptions::*field :
       {&TuneOptions::device, &TuneOptions::target, &TuneOptions::budget,
        &TuneOptions::allow, &TuneOptions::shard}) {
    TuneOptions options;
    options.*field = text;
    consumeError(options.validate());
  }
  if (auto setting = expectedToOptional(ArgumentSetting::parse(text)))
    consumeError(parseShape(setting->value).takeError());
  if (auto seconds = expectedToOptional(parseBudget(text)))
    require(*seconds >= 0);
  if (auto allowed = expectedToOptional(parseAllow(text)))
    require(expectedToOptional(parseAllow(*allowed)) == allowed);
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static const auto target =
      StringSwitch<void (*)(StringRef)>(std::getenv("FUZZ_TARGET"))
          .Case("messages", fuzzMessages)
          .Case("npy", fuzzNpy)
          .Case("export", fuzzExport)
          .Case("options", fuzzOptions)
          .Default(nullptr);
  if (!target)
    reportFatalUsageError(
        "set FUZZ_TARGET to messages, npy, export or options");
  target({data, size});
  return 0;
}
