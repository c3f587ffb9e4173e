//===- Message.h - Framed, versioned messages -------------------*- C++ -*-===//
//
// A frame is four little-endian 32-bit words (magic, version, kind, number of
// bytes that follow), then the body and each blob behind a word with its size.
// The top two bits of that word can ask the receiver to keep a blob, or make
// the rest of the word the number of one that it has kept.
//
//===----------------------------------------------------------------------===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_MESSAGE_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_MESSAGE_H

#include "runtime/Tuner/Plan/Json.h"

namespace autotune {

/// The descriptor on which a child talks, where stray output cannot reach.
constexpr int kChannelDescriptor = 3;

struct Message {
  enum class Kind : uint8_t {
    /// A child's first message, once it can take requests.
    Hello,
    /// In place of `Hello`; the body says why the child cannot work.
    Refusal,
    Request,
    /// The body is a `Phase`.
    Progress,
    Reply,
    /// A reply from a child that must be replaced.
    LastReply,
    /// From a child in the middle of a request, which waits for the answer.
    Question,
    Yes,
    No,
  };

  Kind kind = Kind::Request;
  std::string body;
  std::vector<std::string> blobs;
};

/// A step of a request that a child has begun.
struct Phase {
  std::string name;
  /// How long the step may take. Zero is no limit.
  double seconds = 0;
};

void describeFields(Phase &phase, auto &&field) {
  field("name", phase.name);
  field("seconds", phase.seconds);
}

std::string encodeFrame(const Message &message);

/// Encodes the messages of one stream so that a blob crosses it only once, for
/// as long as the receiver has room to keep it.
class FrameEncoder {
public:
  std::string encode(const Message &message);

private:
  /// The number of each kept blob, by its hash.
  std::map<std::pair<uint64_t, uint64_t>, uint32_t> kept;
  size_t keptBytes = 0;
};

/// Reassembles messages from a stream cut at any points.
class FrameDecoder {
public:
  void append(llvm::StringRef bytes) { pending += bytes; }

  /// Returns the next message, or nothing if it is not yet whole. After an
  /// error the stream is of no more use.
  llvm::Expected<std::optional<Message>> next();

private:
  llvm::Expected<std::string> takePart(llvm::StringRef &payload);

  std::string pending;
  std::vector<std::string> kept;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_MESSAGE_H
