//===- Message.cpp - Framed, versioned messages ---------------------------===//

#include "runtime/Process/Message.h"

#include "llvm/Support/Endian.h"

using namespace autotune;
using namespace llvm;

constexpr uint32_t kMagic = 0x4e55544d;
constexpr uint32_t kVersion = 1;
constexpr size_t kWordBytes = 4;
constexpr size_t kHeaderBytes = 4 * kWordBytes;
constexpr uint32_t kMaxPayloadBytes = 1U << 30;

static void appendWord(std::string &frame, size_t word) {
  frame.resize(frame.size() + kWordBytes);
  support::endian::write32le(&frame[frame.size() - kWordBytes], word);
}

static uint32_t takeWord(StringRef &bytes) {
  uint32_t word = support::endian::read32le(bytes.data());
  bytes = bytes.drop_front(kWordBytes);
  return word;
}

std::string autotune::encodeFrame(const Message &message) {
  SmallVector<StringRef> parts{message.body};
  append_range(parts, message.blobs);
  size_t payloadBytes = 0;
  for (StringRef part : parts)
    payloadBytes += kWordBytes + part.size();

  std::string frame;
  frame.reserve(kHeaderBytes + payloadBytes);
  appendWord(frame, kMagic);
  appendWord(frame, kVersion);
  appendWord(frame, static_cast<size_t>(message.kind));
  appendWord(frame, payloadBytes);
  for (StringRef part : parts) {
    appendWord(frame, part.size());
    frame += part;
  }
  return frame;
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
  uint32_t kind = takeWord(rest);
  uint32_t payloadBytes = takeWord(rest);
  if (kind > static_cast<uint32_t>(Message::Kind::LastReply) ||
      payloadBytes > kMaxPayloadBytes)
    return createStringError("received a malformed message header");
  if (rest.size() < payloadBytes)
    return std::nullopt;

  rest = rest.take_front(payloadBytes);
  std::vector<std::string> parts;
  do {
    size_t size = rest.size() < kWordBytes ? SIZE_MAX : takeWord(rest);
    if (size > rest.size())
      return createStringError("received a malformed message");
    parts.emplace_back(rest.take_front(size));
    rest = rest.drop_front(size);
  } while (!rest.empty());
  pending.erase(0, kHeaderBytes + payloadBytes);

  std::string body = std::move(parts.front());
  parts.erase(parts.begin());
  return Message{static_cast<Message::Kind>(kind), std::move(body),
                 std::move(parts)};
}
