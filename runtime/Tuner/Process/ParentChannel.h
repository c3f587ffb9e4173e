//===- ParentChannel.h - A child's end of the channel -----------*- C++ -*-===//

#ifndef AUTOTUNE_RUNTIME_TUNER_PROCESS_PARENTCHANNEL_H
#define AUTOTUNE_RUNTIME_TUNER_PROCESS_PARENTCHANNEL_H

#include "runtime/Tuner/Process/Message.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace autotune {

class ParentChannel {
public:
  /// Ties the life of this process and its group to the parent's. Exits with a
  /// usage message if the process was started by hand.
  ParentChannel();

  void send(const Message &message);
  /// In the middle of a request, waits for the parent's yes or no.
  bool ask(llvm::StringRef question);

  /// Sends `hello`, then answers requests until the parent goes away.
  void serve(std::string hello,
             llvm::function_ref<Message(const Message &)> answer);
  /// The same, after a greeting that the caller has sent.
  void answerRequests(llvm::function_ref<Message(const Message &)> answer);

private:
  std::optional<Message> receive();

  FrameDecoder decoder;
};

} // namespace autotune

#endif // AUTOTUNE_RUNTIME_TUNER_PROCESS_PARENTCHANNEL_H
