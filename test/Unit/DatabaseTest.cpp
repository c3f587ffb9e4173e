//===- DatabaseTest.cpp - Stored results ----------------------------------===//

#include "runtime/Tuner/Database/Database.h"
#include "test/Unit/Helpers.h"

#include "llvm/Support/FileSystem.h"

using namespace autotune;
using llvm::cantFail;

namespace {
struct DatabaseTest : testing::Test {
  DatabaseTest() {
    llvm::sys::fs::createUniquePath("results-%%%%%%.sqlite", file, true);
    path = file.str();
  }
  ~DatabaseTest() override { (void)llvm::sys::fs::remove(path); }

  void store(Effort effort, const std::string &binary) {
    Trial winner{candidates[1], Status::Ok, "", 1.5, "cuda:0"};
    Trial wrong{candidates[2], Status::WrongResult};
    Trial late{.candidate = candidates[3],
               .status = Status::Timeout,
               .isPassing = true};
    Record record =
        Record::get(subject, {{{candidates[0]}, winner, wrong, late},
                              1,
                              {{{64}, {}}, binary},
                              effort});
    Database database = open();
    cantFail(database.write([&] { return database.store(record); }));
  }

  TuningResult find(const ResultKey &wanted) {
    std::optional<Record> record = cantFail(open().find(wanted));
    return (record ? record->toResult(candidates) : std::nullopt)
        .value_or(TuningResult{.error = "miss"});
  }

  Database open() { return cantFail(Database::open(path)); }

  void execute(const char *sql) {
    cantFail(cantFail(SqliteConnection::open(path)).executeScript(sql));
  }

  llvm::SmallString<64> file;
  std::string path;
  std::vector<Candidate> candidates{{"loops", {{"rows", 1}}},
                                    {"loops", {{"rows", 2}}},
                                    {"loops", {{"rows", 4}}},
                                    {"loops", {{"rows", 8}}}};
  Subject subject{
      {"kernel", "", "sm_90a", "model", "toolchain", "loops 1", "set"},
      "name",
      "matmul f16",
      {64, 64},
      132,
      1024};
  ResultKey &key = subject.key;
};
} // namespace

TEST_F(DatabaseTest, GivesBackWhatWasStored) {
  std::string binary("\0\xff binary", 9);
  store(Effort::Quick, binary);
  TuningResult result = find(key);
  EXPECT_EQ(result.winner.binary, binary);
  EXPECT_EQ(result.winner.plan.scratchBytes.at(0), 64U);
  EXPECT_EQ(result.trials.at(result.selected).candidate.knobs.at("rows"), 2);
  EXPECT_EQ(result.trials[1].medianUs, 1.5);
}

TEST_F(DatabaseTest, EveryPartOfTheKeyCounts) {
  store(Effort::Quick, "binary");
  for (auto part : {&ResultKey::kernel, &ResultKey::numerics, &ResultKey::arch,
                    &ResultKey::model, &ResultKey::toolchain,
                    &ResultKey::generators, &ResultKey::candidates}) {
    ResultKey other = key;
    other.*part += "2";
    EXPECT_EQ(find(other).error, "miss") << other.*part;
  }
}

TEST_F(DatabaseTest, KeepsVerdictsButNotPassingFailures) {
  store(Effort::Quick, "binary");
  EXPECT_EQ(find(key).trials.at(2).status, Status::WrongResult);
  EXPECT_EQ(find(key).trials.at(3).status, Status::NotMeasured);
}

TEST_F(DatabaseTest, AWinnerThatIsNoCandidateAnswersNothing) {
  store(Effort::Quick, "binary");
  candidates.erase(candidates.begin() + 1);
  EXPECT_EQ(find(key).error, "miss");
}

TEST_F(DatabaseTest, MoreEffortReplacesLess) {
  store(Effort::Quick, "quick");
  store(Effort::Default, "default");
  store(Effort::Quick, "quick again");
  EXPECT_EQ(find(key).winner.binary, "default");
}

TEST_F(DatabaseTest, FindsTheWinnersOfNearbyShapesOnTheSameModel) {
  Subject wanted = subject;
  for (int64_t size : {16, 96, 8192}) {
    key.kernel = std::to_string(size);
    subject.sizes = {64, size};
    candidates[1].knobs["rows"] = size;
    store(Effort::Quick, "binary");
  }
  std::vector<Candidate> expected{{"loops", {{"rows", 96}}},
                                  {"loops", {{"rows", 16}}}};
  EXPECT_EQ(cantFail(open().findNearbyWinners(wanted)), expected);
  wanted.key.model = "other";
  EXPECT_TRUE(cantFail(open().findNearbyWinners(wanted)).empty());
}

TEST_F(DatabaseTest, ABinaryFitsOnlyTheDeviceThatItWasCompiledFor) {
  cantFail(open().storeBinaries(subject, {{"loops rows=1", {{}, "binary"}}}));
  key.candidates = "edited";
  EXPECT_EQ(cantFail(open().findBinaries(subject)).at("loops rows=1").binary,
            "binary");
  subject.processors = 114;
  EXPECT_TRUE(cantFail(open().findBinaries(subject)).empty());
}

TEST_F(DatabaseTest, NoticesADamagedBinary) {
  store(Effort::Quick, "binary");
  execute("UPDATE results SET binary = 'binarz'");
  EXPECT_TRUE(contains(getError(open().find(key)), "damaged"));
}

TEST_F(DatabaseTest, RefusesANewerFormat) {
  store(Effort::Quick, "binary");
  execute("PRAGMA user_version = 99");
  EXPECT_TRUE(contains(getError(Database::open(path)), "format 99"));
}

TEST_F(DatabaseTest, RefusesAnotherProgramsFile) {
  execute("CREATE TABLE recipes (name)");
  EXPECT_TRUE(contains(getError(Database::open(path)), "another program"));
}
