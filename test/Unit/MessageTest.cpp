//===- MessageTest.cpp - Frames and their JSON ----------------------------===//

#include "runtime/Tuner/Process/Message.h"
#include "runtime/Tuner/Plan/Protocol.h"
#include "test/Unit/Helpers.h"

using namespace autotune;
using llvm::cantFail;

static const Message kMessage{
    Message::Kind::Reply, "body", {"", std::string("a\0b", 3)}};

TEST(Message, SurvivesArrivingByteByByte) {
  FrameDecoder decoder;
  std::vector<Message> received;
  for (char byte : encodeFrame(kMessage) + encodeFrame({})) {
    decoder.append({&byte, 1});
    if (std::optional<Message> message = cantFail(decoder.next()))
      received.push_back(*message);
  }
  ASSERT_EQ(received.size(), 2U);
  EXPECT_EQ(received[0].kind, kMessage.kind);
  EXPECT_EQ(received[0].body, kMessage.body);
  EXPECT_EQ(received[0].blobs, kMessage.blobs);
  EXPECT_TRUE(received[1].blobs.empty());
}

TEST(Message, ABlobCrossesOnceWhileThereIsRoom) {
  FrameEncoder encoder;
  FrameDecoder decoder;
  auto send = [&](char filling) {
    Message message{
        Message::Kind::Request, "", {"small", std::string(40 << 20, filling)}};
    std::string frame = encoder.encode(message);
    decoder.append(frame);
    EXPECT_TRUE(cantFail(decoder.next())->blobs == message.blobs);
    return frame.size() >> 20;
  };
  EXPECT_EQ(send('a'), 40U);
  EXPECT_EQ(send('b'), 40U);
  EXPECT_EQ(send('a'), 0U);
  EXPECT_EQ(send('c'), 40U);
  EXPECT_EQ(send('a'), 40U);
  EXPECT_EQ(send('a'), 0U);
}

static std::string decodeWithByte(size_t position, char byte) {
  std::string frame = encodeFrame(kMessage);
  frame[position] = byte;
  FrameDecoder decoder;
  decoder.append(frame);
  return getError(decoder.next());
}

TEST(Message, RefusesDamagedFrames) {
  EXPECT_TRUE(contains(decodeWithByte(0, 'x'), "not a message"));
  EXPECT_TRUE(contains(decodeWithByte(4, 9), "protocol version 9"));
  EXPECT_TRUE(contains(decodeWithByte(8, 99), "malformed"));
  EXPECT_TRUE(contains(decodeWithByte(15, 127), "malformed"));
  EXPECT_TRUE(contains(decodeWithByte(16, 99), "malformed"));
}

TEST(Json, KeepsEveryFieldOfAPlan) {
  LaunchPlan plan{{1ULL << 40},
                  {{"entry",
                    {2, 3, 4},
                    {5, 6, 7},
                    8,
                    {{1, 16, {2, 128, {9, 10}, {32}, {64, 8}}}}}}};
  LaunchPlan read = cantFail(parseJson<LaunchPlan>(printJson(plan)));
  EXPECT_EQ(read.scratchBytes, plan.scratchBytes);
  EXPECT_EQ(read.launches.at(0).block, plan.launches[0].block);
  EXPECT_EQ(read.launches[0].tensorMaps.at(0).offsetBytes, 16U);
  EXPECT_EQ(printJson(read), printJson(plan));
}

TEST(Json, RefusesDeepNestingButNotBracketsInText) {
  std::string brackets(100'000, '[');
  EXPECT_TRUE(contains(getError(parseJsonValue(brackets)), "nests deeper"));
  EXPECT_EQ(getError(parseJsonValue("\"\\\"" + brackets + "\"")), "no error");
}

TEST(Json, DefaultsMissingFieldsAndRefusesWrongOnes) {
  EXPECT_EQ(cantFail(parseJson<Launch>("{}")).grid, (Dim3{1, 1, 1}));
  for (const char *text :
       {"[]", R"({"grid": [1]})", R"({"shared_bytes": -1})",
        R"({"shared_bytes": 4294967296})", R"({"entry": 1})"})
    EXPECT_TRUE(contains(getError(parseJson<Launch>(text)), "wrong form"))
        << text;
}
