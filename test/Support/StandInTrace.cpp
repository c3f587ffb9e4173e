//===- StandInTrace.cpp - Every launch, with its arguments ----------------===//

#include "test/Support/StandInTrace.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <elf.h>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace {
struct Function {
  size_t moduleHash;
  std::string name;
  /// The size of each parameter, by its position.
  std::map<unsigned, unsigned> parameters;
};

/// What the stand-in writes in place of a TMA descriptor.
struct Descriptor {
  uint64_t address;
  /// Of everything else that was encoded.
  size_t hash;
};

/// The end of each allocation, by its start.
std::map<uint64_t, uint64_t, std::greater<>> allocations;

template <typename T>
T read(const char *bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

Elf64_Shdr getSection(const char *image, size_t index) {
  return read<Elf64_Shdr>(image + read<Elf64_Ehdr>(image).e_shoff +
                          index * sizeof(Elf64_Shdr));
}

/// A cubin's section `.nv.info.NAME` is a list of attributes, of which one kind
/// describes a parameter.
std::map<unsigned, unsigned> readParameters(const char *image,
                                            const std::string &name) {
  constexpr char kSizedFormat = 4, kParameterInfo = 0x17;
  auto header = read<Elf64_Ehdr>(image);
  const char *names = image + getSection(image, header.e_shstrndx).sh_offset;
  std::map<unsigned, unsigned> sizes;
  for (size_t index = 0; index < header.e_shnum; ++index) {
    Elf64_Shdr section = getSection(image, index);
    if (names + section.sh_name != ".nv.info." + name)
      continue;
    const char *next = image + section.sh_offset, *end = next + section.sh_size;
    for (; next < end;
         next += 4 + (*next == kSizedFormat ? read<uint16_t>(next + 2) : 0))
      if (next[0] == kSizedFormat && next[1] == kParameterInfo)
        sizes[read<uint16_t>(next + 8)] = read<uint32_t>(next + 12) >> 18;
  }
  return sizes;
}

/// The bytes from `address` to the end of its allocation, or zero.
uint64_t measureRoom(uint64_t address) {
  auto found = allocations.lower_bound(address);
  return found == allocations.end() || address > found->second
             ? 0
             : found->second - address;
}
} // namespace

bool isTracing() { return std::getenv("STAND_IN_TRACE") != nullptr; }

void noteAllocation(void *pointer, size_t bytes) {
  auto start = reinterpret_cast<uint64_t>(pointer);
  allocations[start] = start + bytes;
}

void traceLaunch(void *handle, const std::array<unsigned, 7> &shape,
                 void **params) {
  const auto &function = *static_cast<Function *>(handle);
  std::ofstream out(std::getenv("STAND_IN_TRACE"), std::ios::app);
  out << R"({"module": )" << function.moduleHash << R"(, "entry": ")"
      << function.name << R"(", "shape": [)";
  for (const unsigned &size : shape)
    out << (&size == shape.data() ? "" : ", ") << size;
  out << R"(], "parameters": [)";
  for (auto [position, bytes] : function.parameters) {
    Descriptor value{};
    std::memcpy(&value, params[position],
                std::min<size_t>(bytes, sizeof(value)));
    out << (position ? ", " : "") << R"({"bytes": )" << bytes
        << R"(, "value": )" << value.address << R"(, "room": )"
        << measureRoom(value.address) << R"(, "descriptor": )" << value.hash
        << "}";
  }
  out << "]}\n";
}

// NOLINTBEGIN(readability-identifier-naming): the driver's names.
extern "C" {
int cuModuleLoadData(std::string **module, const char *image) {
  // The program headers come last.
  auto header = read<Elf64_Ehdr>(image);
  *module = new std::string(
      image, std::max(header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr),
                      header.e_phoff + header.e_phnum * sizeof(Elf64_Phdr)));
  return 0;
}

int cuModuleGetFunction(Function **function, const std::string *module,
                        const char *name) {
  *function = new Function{std::hash<std::string>()(*module), name,
                           readParameters(module->data(), name)};
  return 0;
}

int cuTensorMapEncodeTiled(Descriptor *map, int type, unsigned rank,
                           void *address, const uint64_t *sizes,
                           const uint64_t *strides, const uint32_t *box,
                           const uint32_t *, int, int swizzle, int, int) {
  std::string text = std::to_string(type) + " " + std::to_string(swizzle);
  for (unsigned dim = 0; dim < rank; ++dim)
    for (uint64_t number :
         {sizes[dim], dim ? strides[dim - 1] : 0, uint64_t{box[dim]}})
      text += " " + std::to_string(number);
  *map = {reinterpret_cast<uint64_t>(address), std::hash<std::string>()(text)};
  return 0;
}
}
// NOLINTEND(readability-identifier-naming)
