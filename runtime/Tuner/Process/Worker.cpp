//===- Worker.cpp - A persistent child that takes requests ----------------===//

#include "runtime/Tuner/Process/Worker.h"

using namespace autotune;
using namespace llvm;

/// A GPU without persistence mode takes seconds to wake.
constexpr double kStartSeconds = 60;
constexpr unsigned kMaxFailedStarts = 3;

Worker::Worker(EventLoop &loop, Command command, HelloCheck checkHello)
    : loop(loop), command(std::move(command)),
      checkHello(std::move(checkHello)),
      deadline(loop, [this] { onDeadline(); }) {
  start();
}

void Worker::start() {
  Expected<std::unique_ptr<Child>> spawned =
      Child::spawn(loop, command,
                   {[this](Message message) { onMessage(std::move(message)); },
                    [this](std::string ending) { onExit(std::move(ending)); }});
  if (!spawned)
    return giveUp(toString(spawned.takeError()));
  child = std::move(*spawned);
  state = State::Starting;
  usage.push_back({child->getPid(), 0, Clock::now()});
  deadline.start(kStartSeconds);
}

void Worker::stop() {
  if (state != State::Broken)
    state = State::Stopped;
  job.reset();
  deadline.stop();
  if (child)
    child->kill();
}

void Worker::reassign(Command next, HelloCheck checkNextHello) {
  command = std::move(next);
  checkHello = std::move(checkNextHello);
}

void Worker::abandon() {
  if (!job)
    return;
  job->callback = [](const Outcome &) {};
  job->answerer = nullptr;
}

void Worker::resetUsage() {
  if (usage.empty())
    return;
  usage.erase(usage.begin(), usage.end() - 1);
  usage.back().jobs = 0;
}

void Worker::submit(Message request, double seconds, Callback callback,
                    Answerer answerer) {
  assert(isIdle() && "a worker takes one request at a time");
  job = std::make_unique<Job>(Job{std::move(request), seconds,
                                  std::move(callback), std::move(answerer)});
  send(*job);
}

void Worker::send(Job &job) {
  ++usage.back().jobs;
  job.phases.clear();
  child->send(job.request);
  deadline.start(job.seconds);
}

void Worker::onMessage(Message message) {
  if (state == State::Starting)
    return onHello(message);
  if (state != State::Ready || !job)
    return;

  if (message.kind == Message::Kind::Progress) {
    std::optional<Phase> phase =
        expectedToOptional(parseJson<Phase>(message.body));
    if (!phase)
      return child->kill();
    job->phases.push_back({phase->name, Clock::now()});
    return phase->seconds > 0 ? deadline.start(phase->seconds)
                              : deadline.stop();
  }
  if (message.kind == Message::Kind::Question)
    return child->send({job->answerer && job->answerer(message.body)
                            ? Message::Kind::Yes
                            : Message::Kind::No});
  if (message.kind == Message::Kind::LastReply) {
    state = State::Leaving;
    child->kill();
  }
  finish({Outcome::Kind::Replied, std::move(message)});
}

void Worker::onHello(const Message &message) {
  deadline.stop();
  if (message.kind != Message::Kind::Hello)
    return giveUp(message.body);
  if (checkHello)
    if (Error error = checkHello(message.body))
      return giveUp(toString(std::move(error)));
  state = State::Ready;
  usage.back().ready = Clock::now();
  failedStarts = 0;
  if (job)
    send(*job);
}

void Worker::onDeadline() {
  if (state == State::Ready && job) {
    job->hasTimedOut = true;
    state = State::Leaving;
  }
  child->kill();
}

void Worker::onExit(std::string ending) {
  bool wasKilled = child->wasKilled();
  child.reset();
  deadline.stop();
  if (state == State::Broken || state == State::Stopped)
    return;
  if (state == State::Starting) {
    if (++failedStarts < kMaxFailedStarts)
      return start();
    return giveUp(command.arguments.front() + " " + ending);
  }

  state = State::Leaving;
  if (job && job->hasTimedOut)
    finish({Outcome::Kind::TimedOut, {}, "it ran past its deadline"});
  else if (job && std::exchange(job->isRetry, true))
    finish({wasKilled ? Outcome::Kind::Killed : Outcome::Kind::Died,
            {},
            std::move(ending)});
  if (state == State::Leaving)
    start();
}

void Worker::giveUp(std::string reason) {
  state = State::Broken;
  problem = std::move(reason);
  if (child)
    child->kill();
  if (job)
    finish({Outcome::Kind::Died, {}, problem});
}

void Worker::finish(Outcome outcome) {
  deadline.stop();
  std::unique_ptr<Job> done = std::move(job);
  outcome.phases = std::move(done->phases);
  done->callback(std::move(outcome));
}
