//===- Json.h - One field list for both directions --------------*- C++ -*-===//
//
// A struct becomes JSON and back through one overload of `describeFields`, so
// the two directions cannot drift apart. An enum needs an overload of
// `getNames` that lists its spellings in order. A class that has `toString`
// and `parse` becomes a string.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PLAN_JSON_H
#define AUTOTUNE_RUNTIME_TUNER_PLAN_JSON_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <array>
#include <map>
#include <ranges>

namespace autotune {

template <typename Enum>
  requires std::is_enum_v<Enum>
llvm::StringRef getName(Enum value) {
  return getNames(value)[static_cast<size_t>(value)];
}

template <typename Enum>
std::optional<Enum> parseName(llvm::StringRef name) {
  auto names = getNames(Enum{});
  auto *found = llvm::find(names, name);
  if (found == names.end())
    return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// JSON holds only UTF-8; paths and logs may hold any bytes.
inline std::string toUtf8(llvm::StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

template <typename T>
llvm::json::Value toJson(const T &value) {
  if constexpr (std::is_enum_v<T>) {
    return getName(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return toUtf8(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return value;
  } else if constexpr (requires { T::parse(value.toString()); }) {
    return value.toString();
  } else if constexpr (requires { typename T::mapped_type; }) {
    llvm::json::Object object;
    for (const auto &[key, element] : value)
      object[toUtf8(key)] = toJson(element);
    return object;
  } else if constexpr (std::ranges::range<T>) {
    llvm::json::Array array;
    for (const auto &element : value)
      array.push_back(toJson(element));
    return array;
  } else {
    llvm::json::Object object;
    describeFields(const_cast<T &>(value),
                   [&](llvm::StringLiteral name, const auto &field) {
                     // Stored checksums cover text without such fields.
                     if constexpr (!requires { field.has_value(); })
                       object[name] = toJson(field);
                     else if (field)
                       object[name] = toJson(*field);
                   });
    return object;
  }
}

/// Returns whether `json` has the form of a `T`, and else reports to `path`
/// what it should be. A missing field keeps its default, so that a struct can
/// gain fields and still read what is stored.
template <typename T>
bool readJson(const llvm::json::Value &json, T &value, llvm::json::Path path) {
  auto refuse = [&](llvm::StringLiteral expectation) {
    path.report(expectation);
    return false;
  };
  if constexpr (std::is_enum_v<T>) {
    std::optional<T> named = parseName<T>(json.getAsString().value_or(""));
    value = named.value_or(value);
    return named || refuse("expected a known name");
  } else if constexpr (requires { T::parse(value.toString()); }) {
    std::optional<T> parsed = T::parse(json.getAsString().value_or(""));
    value = parsed.value_or(value);
    return parsed || refuse("expected an expression");
  } else if constexpr (requires { value.has_value(); }) {
    return readJson(json, value.emplace(), path);
  } else if constexpr (std::is_unsigned_v<T> && !std::is_same_v<T, bool>) {
    std::optional<uint64_t> number = json.getAsUINT64();
    value = static_cast<T>(number.value_or(value));
    return (number && std::in_range<T>(*number)) || refuse("expected a count");
  } else if constexpr (std::is_arithmetic_v<T> ||
                       std::is_same_v<T, std::string>) {
    return fromJSON(json, value, path);
  } else if constexpr (requires { typename T::mapped_type; }) {
    const llvm::json::Object *object = json.getAsObject();
    // In order, each entry goes to the end of a sorted container.
    return object ? llvm::all_of(sortedElements(*object),
                                 [&](const auto *entry) {
                                   return readJson(entry->second,
                                                   value[entry->first.str()],
                                                   path.field(entry->first));
                                 })
                  : refuse("expected object");
  } else if constexpr (std::ranges::range<T>) {
    const llvm::json::Array *array = json.getAsArray();
    if (!array)
      return refuse("expected array");
    if constexpr (requires { value.resize(0); })
      value.resize(array->size());
    if (array->size() != value.size())
      return refuse("expected another length");
    return llvm::all_of(llvm::seq<unsigned>(value.size()), [&](unsigned index) {
      return readJson((*array)[index], value[index], path.index(index));
    });
  } else {
    const llvm::json::Object *object = json.getAsObject();
    if (!object)
      return refuse("expected object");
    bool isValid = true;
    describeFields(value, [&](llvm::StringLiteral name, auto &field) {
      if (const llvm::json::Value *entry = object->get(name))
        isValid = isValid && readJson(*entry, field, path.field(name));
    });
    return isValid;
  }
}

template <typename T>
bool readJson(const llvm::json::Value &json, T &value) {
  llvm::json::Path::Root root;
  return readJson(json, value, root);
}

template <typename T>
std::string printJson(const T &value) {
  return llvm::formatv("{0}", toJson(value));
}

/// Refuses nesting that would exhaust the stack of LLVM's parser.
llvm::Expected<llvm::json::Value> parseJsonValue(llvm::StringRef text);

template <typename T>
llvm::Expected<T> parseJson(llvm::StringRef text) {
  llvm::Expected<llvm::json::Value> json = parseJsonValue(text);
  if (!json)
    return json.takeError();
  T value{};
  if (llvm::json::Path::Root root; !readJson(*json, value, root))
    return llvm::createStringError("a JSON value has the wrong form: " +
                                   toString(root.getError()));
  return value;
}

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PLAN_JSON_H
