//===- Export.cpp - Winners as text to commit -----------------------------===//

#include "runtime/Tuner/Database/Export.h"

using namespace autotune;
using namespace llvm;

constexpr StringLiteral kFormat = "mlir-autotune";
constexpr int64_t kVersion = 1;

namespace {
struct Header {
  std::string format;
  int64_t version = 0;
};

struct Export : Header {
  std::vector<Record> results;
};

void describeFields(Header &header, auto &&field) {
  field("format", header.format);
  field("version", header.version);
}

void describeFields(Export &file, auto &&field) {
  describeFields(static_cast<Header &>(file), field);
  field("results", file.results);
}
} // namespace

namespace autotune {
void describeFields(Record &record, auto &&field) {
  Subject &subject = record.subject;
  field("kernel", subject.key.kernel);
  field("numerics", subject.key.numerics);
  field("arch", subject.key.arch);
  field("model", subject.key.model);
  field("toolchain", subject.key.toolchain);
  field("generators", subject.key.generators);
  field("candidates", subject.key.candidates);
  field("name", subject.name);
  field("family", subject.family);
  field("sizes", subject.sizes);
  field("processors", subject.processors);
  field("shared_bytes", subject.sharedBytes);
  field("effort", record.effort);
  field("winner", record.winner.candidate);
  field("median_us", record.winner.medianUs);
  field("device", record.winner.device);
  field("checksum", record.checksum);
}
} // namespace autotune

void autotune::printExport(ArrayRef<Record> records, raw_ostream &os) {
  os << formatv("{0:2}\n", toJson(Export{{kFormat.str(), kVersion}, records}));
}

/// Returns the name of a field that a result needs and lacks, or nothing.
static StringRef findMissingField(const Record &record) {
  const Subject &subject = record.subject;
  return subject.key.kernel.empty()                  ? "kernel"
         : subject.key.arch.empty()                  ? "arch"
         : subject.processors <= 0                   ? "processors"
         : record.winner.candidate.generator.empty() ? "winner.generator"
         : !std::isfinite(record.winner.medianUs)    ? "median_us"
                                                     : "";
}

Expected<std::vector<Record>> autotune::parseExport(StringRef text) {
  text.consume_front("\xef\xbb\xbf");
  Expected<json::Value> value = parseJsonValue(text);
  if (!value)
    return createStringError("it is not JSON: " + toString(value.takeError()));
  Header header;
  if (!readJson(*value, header) || header.format != kFormat ||
      header.version < 1)
    return createStringError("it is not an export of mlir-autotune");
  if (header.version > kVersion)
    return createStringError("it has format " + Twine(header.version) +
                             ", from a newer release");
  Export file;
  if (json::Path::Root root("export"); !readJson(*value, file, root))
    return createStringError("one of its fields has the wrong form: " +
                             toString(root.getError()));
  for (auto [index, record] : enumerate(file.results)) {
    if (StringRef field = findMissingField(record); !field.empty())
      return createStringError("its result " + Twine(index) +
                               " is incomplete: it has no valid '" + field +
                               "'");
    record.winner.status = Status::Ok;
  }
  return std::move(file.results);
}
