//===- MachineTest.cpp - When the list of GPUs may be kept ----------------===//

#include "runtime/Tuner/Search/Machine.h"
#include "test/Unit/Helpers.h"

#include <filesystem>
#include <fstream>
#include <unistd.h>

using namespace autotune;

TEST(Machine, TheListOfGpusIsNotKeptBesideMigSlices) {
  std::filesystem::path root =
      testing::TempDir() + "machine-" + std::to_string(getpid());
  for (const char *file : {"dev/nvidia0", "proc/sys/kernel/random/boot_id",
                           "proc/driver/nvidia/capabilities/gpu0/mig/config"}) {
    create_directories((root / file).parent_path());
    std::ofstream(root / file) << "1";
  }
  EXPECT_TRUE(getProbeCacheKey(root.string()));
  create_directories(root / "proc/driver/nvidia/capabilities/gpu0/mig/gi1/ci0");
  EXPECT_FALSE(getProbeCacheKey(root.string()));
  remove_all(root);
}
