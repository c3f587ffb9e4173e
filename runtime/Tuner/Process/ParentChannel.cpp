//===- ParentChannel.cpp - A child's end of the channel -------------------===//

#include "runtime/Tuner/Process/ParentChannel.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

static void killOwnGroup() {
  ::kill(getpgrp() == getpid() ? 0 : getpid(), SIGKILL);
}

ParentChannel::ParentChannel() {
  struct stat status{};
  if (fstat(kChannelDescriptor, &status) != 0 || !S_ISSOCK(status.st_mode)) {
    errs() << "error: this program is started by mlir-autotune, not by hand\n";
    std::exit(2);
  }
  // Or a tool that outlives this process would hold the channel open.
  fcntl(kChannelDescriptor, F_SETFD, FD_CLOEXEC);
  // Crashing candidates are routine.
  rlimit noCoreFiles{};
  setrlimit(RLIMIT_CORE, &noCoreFiles);

  // In case the parent dies before it has attached the lifeline: that hangs up
  // the channel, and a thread ends the whole group, tools included. The signal
  // wakes that thread in a stopped process.
  prctl(PR_SET_PDEATHSIG, SIGCONT);
  std::thread([] {
    pollfd channel{kChannelDescriptor, POLLRDHUP, 0};
    sys::RetryAfterSignal(-1, poll, &channel, 1, -1);
    killOwnGroup();
  }).detach();
}

void ParentChannel::send(const Message &message) {
  std::string frame = encodeFrame(message);
  for (StringRef rest = frame; !rest.empty();) {
    ssize_t sent = sys::RetryAfterSignal(
        -1, ::send, kChannelDescriptor, rest.data(), rest.size(), MSG_NOSIGNAL);
    if (sent < 0)
      return killOwnGroup();
    rest = rest.drop_front(sent);
  }
}

std::optional<Message> ParentChannel::receive() {
  std::array<char, 65536> chunk;
  while (true) {
    Expected<std::optional<Message>> message = decoder.next();
    if (!message) {
      errs() << toString(message.takeError()) << "\n";
      return std::nullopt;
    }
    if (*message)
      return std::move(*message);
    ssize_t size = sys::RetryAfterSignal(-1, read, kChannelDescriptor,
                                         chunk.data(), chunk.size());
    if (size <= 0)
      return std::nullopt;
    decoder.append(StringRef(chunk.data(), size));
  }
}

bool ParentChannel::ask(StringRef question) {
  send({Message::Kind::Question, question.str(), {}});
  std::optional<Message> answer = receive();
  return answer && answer->kind == Message::Kind::Yes;
}

void ParentChannel::serve(std::string hello,
                          function_ref<Message(const Message &)> answer) {
  send({Message::Kind::Hello, std::move(hello), {}});
  answerRequests(answer);
}

void ParentChannel::answerRequests(
    function_ref<Message(const Message &)> answer) {
  while (std::optional<Message> request = receive())
    send(answer(*request));
}
