//===- Array.cpp - Arrays in host memory, and .npy files ------------------===//

#include "autotune/Input/Array.h"

#include "runtime/Tuner/Plan/Elements.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Regex.h"

using namespace autotune;
using namespace llvm;

constexpr StringLiteral kMagic = "\x93NUMPY";

/// Where two codes share a type, the first is the one that is written. `V2` is
/// what ml_dtypes stores for bf16.
constexpr std::pair<StringLiteral, ElementType> kTypeCodes[] = {
    {"b1", ElementType::I1},   {"i1", ElementType::I8},
    {"u1", ElementType::I8},   {"i2", ElementType::I16},
    {"u2", ElementType::I16},  {"i4", ElementType::I32},
    {"u4", ElementType::I32},  {"i8", ElementType::I64},
    {"u8", ElementType::I64},  {"f2", ElementType::F16},
    {"V2", ElementType::BF16}, {"f4", ElementType::F32},
    {"f8", ElementType::F64},  {"c8", ElementType::C64},
    {"c16", ElementType::C128}};

std::string Array::describeType() const {
  std::string text;
  for (int64_t size : shape)
    text += std::to_string(size) + "x";
  return text + getName(type).str();
}

std::string autotune::gatherElements(const char *first, size_t elementBytes,
                                     ArrayRef<int64_t> shape,
                                     ArrayRef<int64_t> strides) {
  if (is_contained(shape, 0))
    return "";
  // Trailing dimensions that are dense are copied as one run.
  int64_t run = 1;
  for (; !shape.empty() && (strides.back() == run || shape.back() == 1);
       strides = strides.drop_back())
    run *= shape.consume_back();
  std::string bytes;
  int64_t runs = product_of(shape);
  bytes.reserve(runs * run * elementBytes);
  for (int64_t index = 0; index < runs; ++index) {
    int64_t offset = 0, rest = index;
    for (size_t dim = shape.size(); dim-- > 0; rest /= shape[dim])
      offset += rest % shape[dim] * strides[dim];
    bytes.append(first + offset * static_cast<int64_t>(elementBytes),
                 run * elementBytes);
  }
  return bytes;
}

/// Returns the first group of `pattern` in the value of `key`, if it matches.
static std::optional<StringRef> findField(StringRef header, StringRef key,
                                          StringRef pattern) {
  SmallVector<StringRef> groups;
  if (!Regex(("['\"]" + key + "['\"] *: *" + pattern).str())
           .match(header, &groups))
    return std::nullopt;
  return groups[1];
}

static Expected<StringRef> takeHeader(StringRef &contents) {
  if (!contents.consume_front(kMagic) || contents.size() < 6)
    return createStringError("it is not a .npy file");
  int version = static_cast<unsigned char>(contents.front());
  if (version < 1 || version > 3)
    return createStringError("its .npy version is %d, not 1, 2 or 3", version);
  size_t size = version == 1 ? support::endian::read16le(contents.data() + 2)
                             : support::endian::read32le(contents.data() + 2);
  contents = contents.drop_front(version == 1 ? 4 : 6);
  if (size > contents.size())
    return createStringError("its header is cut short");
  StringRef header = contents.take_front(size);
  contents = contents.drop_front(size);
  return header;
}

Expected<Array> autotune::parseNpy(StringRef contents) {
  Expected<StringRef> header = takeHeader(contents);
  if (!header)
    return header.takeError();
  auto code = findField(*header, "descr", "['\"]([^'\"]+)['\"]");
  auto order = findField(*header, "fortran_order", "(True|False)");
  auto sizes = findField(*header, "shape", "\\(([0-9, L]*)\\)");
  if (!code || !order || !sizes)
    return createStringError("its header is malformed");
  const auto *known = find_if(kTypeCodes, [&](const auto &entry) {
    return entry.first == code->ltrim("<>|=");
  });
  if (known == std::end(kTypeCodes))
    return createStringError("its element type '" + *code +
                             "' is not supported");

  Array array{known->second, {}, ""};
  size_t width = getByteWidth(array.type);
  uint64_t bytes = width;
  SmallVector<int64_t> columnMajorStrides;
  for (StringRef entry : split(sizes->rtrim(", "), ',')) {
    if (sizes->trim().empty())
      break;
    if (!to_integer(entry.trim(" L"), array.shape.emplace_back(), 10))
      return createStringError("its header is malformed");
    columnMajorStrides.push_back(static_cast<int64_t>(bytes / width));
    bytes = SaturatingMultiply<uint64_t>(bytes, array.shape.back());
  }
  if (bytes != contents.size())
    return createStringError(
        formatv("it has {0} bytes of data, but {1} needs {2}", contents.size(),
                array.describeType(), bytes));
  array.bytes = *order == "True"
                    ? gatherElements(contents.begin(), width, array.shape,
                                     columnMajorStrides)
                    : contents.str();
  width = getByteWidth(getPartType(array.type));
  if (code->starts_with(">"))
    for (size_t start = 0; start < bytes; start += width)
      std::reverse(&array.bytes[start], &array.bytes[start + width]);
  return array;
}

/// NumPy lacks some types. This gives the one that stands in for each.
static ElementType getStandIn(ElementType type) {
  if (type == ElementType::I2 || type == ElementType::I4)
    return ElementType::I8;
  return isFloat(type) && (getBitWidth(type) <= 8 || type == ElementType::BF16)
             ? ElementType::F32
             : type;
}

static Array convert(const Array &array, ElementType type) {
  Array converted{type, array.shape};
  for (size_t index : seq(array.bytes.size() / getByteWidth(array.type)))
    converted.bytes +=
        encodeElement(type, decodeElement(array.type, array.bytes, index));
  return converted;
}

void autotune::printNpy(const Array &array, raw_ostream &os) {
  if (getStandIn(array.type) != array.type)
    return printNpy(convert(array, getStandIn(array.type)), os);
  const auto *code = find_if(kTypeCodes, [&](const auto &entry) {
    return entry.second == array.type;
  });
  std::string header = "{'descr': '<" + code->first.str() +
                       "', 'fortran_order': False, 'shape': (";
  for (int64_t size : array.shape)
    header += std::to_string(size) + ", ";
  header += "), }";
  constexpr size_t kPrefixBytes = 10, kAlignment = 64;
  header.resize(alignTo(kPrefixBytes + header.size() + 1, kAlignment) -
                    kPrefixBytes,
                ' ');
  header.back() = '\n';
  os << kMagic << '\1' << '\0' << static_cast<char>(header.size())
     << static_cast<char>(header.size() >> 8) << header << array.bytes;
}

bool autotune::adaptElementType(Array &array, ElementType type) {
  if (getStandIn(type) == type || array.type == type)
    return array.type == type;
  if (array.type == getStandIn(type))
    array = convert(array, type);
  else if (isFloat(array.type) ||
           getBitWidth(array.type) != 8 * getByteWidth(type))
    return false;
  array.type = type;
  return true;
}
