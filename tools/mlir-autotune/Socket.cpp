//===- Socket.cpp - A server's socket, from both ends ---------------------===//
//
// A request has the client's folder as its body, and the arguments as its
// blobs. A reply has the exit code and the messages.
//
//===----------------------------------------------------------------------===//

#include "tools/mlir-autotune/Driver.h"

#include "runtime/Tuner/Process/Interrupts.h"
#include "runtime/Tuner/Process/MemoryFile.h"
#include "runtime/Tuner/Process/Message.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_socket_stream.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <thread>
#include <unistd.h>

using namespace autotune;
using namespace llvm;
using namespace std::chrono_literals;

static void send(raw_socket_stream &stream, const Message &message) {
  stream << encodeFrame(message);
  stream.flush();
  stream.clear_error();
}

/// Gives nothing if the other end has gone, or is silent for too long.
static std::optional<Message> receive(raw_socket_stream &stream,
                                      std::chrono::milliseconds patience) {
  FrameDecoder decoder;
  std::array<char, 4096> chunk;
  for (ssize_t size = 0;
       (size = stream.read(chunk.data(), chunk.size(), patience)) > 0;) {
    decoder.append(StringRef(chunk.data(), size));
    if (auto message = expectedToOptional(decoder.next()); !message || *message)
      return message.value_or(std::nullopt);
  }
  stream.clear_error();
  return std::nullopt;
}

static Expected<ListeningSocket> listenAt(StringRef path) {
  if (path.size() >= sizeof(sockaddr_un::sun_path))
    return errorCodeToError(std::make_error_code(std::errc::filename_too_long));
  // A server that has ended leaves its socket behind.
  if (sys::fs::get_file_type(path) == sys::fs::file_type::socket_file &&
      errorToBool(raw_socket_stream::createConnectedUnix(path).takeError()))
    unlink(path.str().c_str());
  // A client can have any file written that the server can write.
  mode_t mask = umask(S_IRWXG | S_IRWXO);
  Expected<ListeningSocket> socket =
      ListeningSocket::createUnix(path, SOMAXCONN);
  umask(mask);
  return socket;
}

static Message answer(const Message &request, StringRef home,
                      Session &session) {
  MemoryFile messages;
  int ownErrors = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(messages.getDescriptor(), STDERR_FILENO);
  std::error_code error = sys::fs::set_current_path(request.body);
  ExitCode code = error ? fail(ExitCode::BadInput, "the server cannot enter " +
                                                       request.body + ": " +
                                                       error.message())
                        : handleRequest(request.blobs, session);
  std::ignore = sys::fs::set_current_path(home);
  dup2(ownErrors, STDERR_FILENO);
  close(ownErrors);
  return {Message::Kind::Reply,
          std::to_string(static_cast<int>(code)),
          {messages.read()}};
}

ExitCode autotune::serveSocket(StringRef path, Session &session) {
  Expected<ListeningSocket> socket = listenAt(path);
  if (!socket)
    return fail(ExitCode::BadUsage, "cannot listen at " + path + ": " +
                                        toString(socket.takeError()));
  SmallString<128> home;
  std::ignore = sys::fs::current_path(home);
  while (!wasInterrupted()) {
    Expected<std::unique_ptr<raw_socket_stream>> client = socket->accept();
    if (!client)
      return fail(ExitCode::MachineLacks, client.takeError());
    if (std::optional<Message> request = receive(**client, 10s))
      send(**client, answer(*request, home, session));
  }
  return ExitCode::Interrupted;
}

ExitCode autotune::askServer(StringRef path, ArrayRef<char *> arguments) {
  exitOnInterrupt();
  // The server may have been started just before.
  auto deadline = std::chrono::steady_clock::now() + 5s;
  Expected<std::unique_ptr<raw_socket_stream>> server =
      raw_socket_stream::createConnectedUnix(path);
  while (!server && std::chrono::steady_clock::now() < deadline) {
    consumeError(server.takeError());
    std::this_thread::sleep_for(20ms);
    server = raw_socket_stream::createConnectedUnix(path);
  }
  if (!server)
    return fail(ExitCode::MachineLacks, "no server listens at " + path + ": " +
                                            toString(server.takeError()));
  SmallString<128> folder;
  std::ignore = sys::fs::current_path(folder);
  send(**server, {Message::Kind::Request,
                  folder.str().str(),
                  {arguments.begin(), arguments.end()}});
  std::optional<Message> reply = receive(**server, -1ms);
  int code = 0;
  if (!reply || reply->blobs.size() != 1 || !to_integer(reply->body, code))
    return fail(ExitCode::MachineLacks, "the server at " + path + " has ended");
  errs() << reply->blobs.front();
  return static_cast<ExitCode>(code);
}
