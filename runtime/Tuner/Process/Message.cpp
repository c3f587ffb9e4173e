//===- Message.cpp - Framed, versioned messages ---------------------------===//

#include "runtime/Tuner/Process/Message.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"

using namespace autotune;
using namespace llvm;

constexpr uint32_t kMagic = 0x4e55544d;
constexpr uint32_t kVersion = 1;
constexpr size_t kWordBytes = 4;
constexpr size_t kHeaderBytes = 4 * kWordBytes;
constexpr uint32_t kMaxPayloadBytes = (1U << 30) - 1;

/// In the word before a blob.
constexpr uint32_t kKeep = 1U << 30;
constexpr uint32_t kRecall = 1U << 31;
/// In the word of the kind: first drop all that is kept.
constexpr uint32_t kForget = 1U << 31;
constexpr size_t kKeptBytes = size_t{64} << 20;

static void appendWord(std::string &frame, size_t word) {
  frame.resize(frame.size() + kWordBytes);
  support::endian::write32le(&frame[frame.size() - kWordBytes], word);
}

static uint32_t takeWord(StringRef &bytes) {
  uint32_t word = support::endian::read32le(bytes.data());
  bytes = bytes.drop_front(kWordBytes);
  return word;
}

namespace {
struct Part {
  StringRef bytes;
  uint32_t flags = 0;
};
} // namespace

static std::string makeFrame(uint32_t kind, ArrayRef<Part> parts) {
  size_t payloadBytes = 0;
  for (const Part &part : parts)
    payloadBytes += kWordBytes + part.bytes.size();

  std::string frame;
  frame.reserve(kHeaderBytes + payloadBytes);
  appendWord(frame, kMagic);
  appendWord(frame, kVersion);
  appendWord(frame, kind);
  appendWord(frame, std::min<size_t>(payloadBytes, UINT32_MAX));
  for (const Part &part : parts) {
    appendWord(frame, part.bytes.size() | part.flags);
    frame += part.bytes;
  }
  return frame;
}

std::string autotune::encodeFrame(const Message &message) {
  SmallVector<Part> parts{{message.body}};
  for (StringRef blob : message.blobs)
    parts.push_back({blob});
  return makeFrame(static_cast<uint32_t>(message.kind), parts);
}

std::string FrameEncoder::encode(const Message &message) {
  auto kind = static_cast<uint32_t>(message.kind);
  // A large blob in every message must not push itself out.
  size_t room = kKeptBytes;
  for (StringRef blob : message.blobs)
    room += blob.size();
  if (keptBytes > room) {
    *this = {};
    kind |= kForget;
  }

  SmallVector<Part> parts{{message.body}};
  for (StringRef blob : message.blobs) {
    XXH128_hash_t hash = xxh3_128bits({blob.bytes_begin(), blob.size()});
    auto [entry, isNew] =
        kept.try_emplace({hash.low64, hash.high64}, kept.size());
    parts.push_back(isNew ? Part{blob, kKeep}
                          : Part{"", kRecall | entry->second});
    keptBytes += isNew ? blob.size() : 0;
  }
  return makeFrame(kind, parts);
}

Expected<std::string> FrameDecoder::takePart(StringRef &payload) {
  uint32_t word = payload.size() < kWordBytes ? UINT32_MAX : takeWord(payload);
  size_t number = word & kMaxPayloadBytes;
  if (word & kRecall ? number >= kept.size() : number > payload.size())
    return createStringError("received a malformed message");
  if (word & kRecall)
    return kept[number];
  std::string part = payload.take_front(number).str();
  payload = payload.drop_front(number);
  if (word & kKeep)
    kept.push_back(part);
  return part;
}

Expected<std::optional<Message>> FrameDecoder::next() {
  if (pending.size() < kHeaderBytes)
    return std::nullopt;
  StringRef rest = pending;
  if (takeWord(rest) != kMagic)
    return createStringError("received something that is not a message");
  if (uint32_t version = takeWord(rest); version != kVersion)
    return createStringError("received protocol version %u, expected %u; the "
                             "installation mixes releases",
                             version, kVersion);
  uint32_t flags = takeWord(rest), kind = flags & ~kForget;
  uint32_t payloadBytes = takeWord(rest);
  if (kind > static_cast<uint32_t>(Message::Kind::No) ||
      payloadBytes > kMaxPayloadBytes)
    return createStringError("received a malformed message header");
  if (rest.size() < payloadBytes)
    return std::nullopt;

  rest = rest.take_front(payloadBytes);
  if (flags & kForget)
    kept.clear();
  std::vector<std::string> parts;
  do {
    if (Error error = takePart(rest).moveInto(parts.emplace_back()))
      return error;
  } while (!rest.empty());
  pending.erase(0, kHeaderBytes + payloadBytes);

  std::string body = std::move(parts.front());
  parts.erase(parts.begin());
  return Message{static_cast<Message::Kind>(kind), std::move(body),
                 std::move(parts)};
}
