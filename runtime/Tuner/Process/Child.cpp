//===- Child.cpp - A child process and its channel ------------------------===//

#include "runtime/Tuner/Process/Child.h"

#include "runtime/Tuner/Process/Stopped.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>
#include <sys/wait.h>
#include <unistd.h>

using namespace autotune;
using namespace llvm;

/// Looking through all processes is kept for a request that takes long.
constexpr unsigned kChecksPerScan = 8;

static std::vector<std::string> makeEnvironment(const Command &command) {
  std::vector<std::string> entries;
  for (char **entry = environ; *entry; ++entry)
    if (!command.environment.contains(StringRef(*entry).split('=').first.str()))
      entries.emplace_back(*entry);
  for (const auto &[name, value] : command.environment)
    if (value)
      entries.push_back(name + "=" + *value);
  return entries;
}

static std::vector<char *> makeCArray(std::vector<std::string> &strings) {
  std::vector<char *> pointers(strings.size() + 1);
  transform(strings, pointers.begin(),
            [](std::string &each) { return each.data(); });
  return pointers;
}

Child::Child(EventLoop &loop, Listener listener)
    : listener(std::move(listener)), process(new uv_process_t{}),
      channel(new uv_pipe_t), stopWatch(loop, [this] { killIfStopped(); }) {
  uv_pipe_init(loop.get(), channel.get(), /*ipc=*/0);
  process->data = channel->data = this;
}

Expected<std::unique_ptr<Child>>
Child::spawn(EventLoop &loop, const Command &command, Listener listener) {
  std::unique_ptr<Child> child(new Child(loop, std::move(listener)));
  std::vector<std::string> arguments = command.arguments;
  std::vector<std::string> environment = makeEnvironment(command);
  std::vector<char *> argv = makeCArray(arguments);
  std::vector<char *> envp = makeCArray(environment);

  std::array<uv_stdio_container_t, kChannelDescriptor + 2> stdio{};
  for (int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    stdio[descriptor].flags = UV_INHERIT_FD;
    stdio[descriptor].data.fd = child->output.getDescriptor();
  }
  stdio[kChannelDescriptor].flags = static_cast<uv_stdio_flags>(
      UV_CREATE_PIPE | UV_READABLE_PIPE | UV_WRITABLE_PIPE);
  stdio[kChannelDescriptor].data.stream = child->getStream();
  stdio.back().flags = UV_INHERIT_FD;
  stdio.back().data.fd = child->lifeline.getChildEnd();

  uv_process_options_t options{};
  options.file = argv.front();
  options.args = argv.data();
  options.env = envp.data();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio = stdio.data();
  options.stdio_count = stdio.size();
  options.exit_cb = [](uv_process_t *process, int64_t status, int signal) {
    auto *self = static_cast<Child *>(process->data);
    // Whatever the process started goes with it.
    self->kill();
    self->isRunning = false;
    self->isKilled = signal == SIGKILL || signal == SIGTERM;
    if (self->ending.empty())
      self->ending = signal ? formatv("killed by signal {0} ({1})", signal,
                                      strsignal(signal))
                                  .str()
                            : formatv("exited with status {0}", status).str();
    self->finishIfDone();
  };
  SpawnWatch watch(child->output.getDescriptor());
  if (int status = uv_spawn(loop.get(), child->process.get(), &options))
    return createStringError("cannot start %s: %s", options.file,
                             uv_strerror(status));
  child->lifeline.attach(child->getPid());
  child->isRunning = true;
  child->startReading();
  child->stopWatch.start(kStopCheckSeconds);
  return child;
}

Child::~Child() {
  if (!isRunning)
    return;
  kill();
  sys::RetryAfterSignal(-1, waitpid, getPid(), nullptr, 0);
}

void Child::kill() {
  if (isRunning)
    ::kill(-getPid(), SIGKILL);
}

/// The child leads a process group, which has its tools and theirs.
static bool hasStoppedMember(int group) {
  return findStoppedProcess([&](int pid) { return getpgid(pid) == group; })
      .has_value();
}

/// libuv does not report a stop, and a stopped process may hold a GPU's lock.
void Child::killIfStopped() {
  siginfo_t change{};
  if (!isRunning)
    return;
  bool isOverdue =
      checksSinceRequest && ++*checksSinceRequest % kChecksPerScan == 0;
  if ((waitid(P_PID, getPid(), &change, WSTOPPED | WNOHANG) == 0 &&
       change.si_pid != 0) ||
      (isOverdue && hasStoppedMember(getPid()))) {
    ending = "stopped by a signal";
    return kill();
  }
  stopWatch.start(kStopCheckSeconds);
}

void Child::send(const Message &message) {
  struct Write {
    uv_write_t request;
    std::string frame;
  };
  auto *write = new Write{{}, encoder.encode(message)};
  write->request.data = write;
  checksSinceRequest = 0;
  uv_buf_t buffer = uv_buf_init(write->frame.data(), write->frame.size());
  auto release = [](uv_write_t *request, int) {
    delete static_cast<Write *>(request->data);
  };
  // A failed write means that the child is dead, which its exit will report.
  IgnoreBrokenPipes guard;
  if (uv_write(&write->request, getStream(), &buffer, 1, release) != 0)
    delete write;
}

void Child::startReading() {
  auto lendBuffer = [](uv_handle_t *handle, size_t, uv_buf_t *buffer) {
    auto &storage = static_cast<Child *>(handle->data)->readBuffer;
    *buffer = uv_buf_init(storage.data(), storage.size());
  };
  auto onRead = [](uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    auto *self = static_cast<Child *>(stream->data);
    if (size < 0)
      self->closeChannel();
    else
      self->receive(StringRef(buffer->base, size));
  };
  uv_read_start(getStream(), lendBuffer, onRead);
}

void Child::receive(StringRef bytes) {
  checksSinceRequest.reset();
  decoder.append(bytes);
  while (true) {
    Expected<std::optional<Message>> message = decoder.next();
    if (!message) {
      ending = toString(message.takeError());
      kill();
      return closeChannel();
    }
    std::optional<Message> &whole = *message;
    if (!whole)
      return;
    listener.onMessage(std::move(*whole));
  }
}

void Child::closeChannel() {
  uv_read_stop(getStream());
  isChannelOpen = false;
  finishIfDone();
}

/// The exit and the last bytes come in either order.
void Child::finishIfDone() {
  if (isRunning || isChannelOpen)
    return;
  constexpr size_t kMaxOutputBytes = 1000;
  std::string printed = output.read();
  StringRef tail = StringRef(printed).trim().take_back(kMaxOutputBytes);
  auto onExit = std::move(listener.onExit);
  onExit(tail.empty() ? ending : ending + ": " + tail.str());
}
