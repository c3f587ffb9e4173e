//===- DatabaseTest.cpp - Stored results ----------------------------------===//

#include "runtime/Database/Database.h"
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
    Trial trial{{"loops", {{"rows", 2}}}, Status::Ok, "", 1.5, "cuda:0"};
    cantFail(cantFail(Database::open(path))
                 .store(key, "name",
                        {{{}, trial}, 1, {{{64}, {}}, binary}, effort}));
  }

  TuningResult find(const ResultKey &wanted, Effort effort) {
    return cantFail(cantFail(Database::open(path)).find(wanted, effort))
        .value_or(TuningResult{.error = "miss"});
  }

  void execute(const char *sql) {
    cantFail(cantFail(SqliteConnection::open(path)).transact(sql));
  }

  llvm::SmallString<64> file;
  std::string path;
  ResultKey key{"kernel", "", "sm_90a", "model", "toolchain", "loops 1", "set"};
};
} // namespace

TEST_F(DatabaseTest, GivesBackWhatWasStored) {
  std::string binary("\0\xff binary", 9);
  store(Effort::Quick, binary);
  TuningResult result = find(key, Effort::Quick);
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
    EXPECT_EQ(find(other, Effort::None).error, "miss") << other.*part;
  }
}

TEST_F(DatabaseTest, MoreEffortAnswersAndReplacesLess) {
  store(Effort::Quick, "quick");
  EXPECT_EQ(find(key, Effort::Default).error, "miss");
  store(Effort::Default, "default");
  store(Effort::Quick, "quick again");
  EXPECT_EQ(find(key, Effort::None).winner.binary, "default");
}

TEST_F(DatabaseTest, NoticesADamagedBinary) {
  store(Effort::Quick, "binary");
  execute("UPDATE results SET binary = 'binarz'");
  EXPECT_TRUE(
      contains(getError(cantFail(Database::open(path)).find(key, Effort::None)),
               "damaged"));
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
