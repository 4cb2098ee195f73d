#include <gtest/gtest.h>
#include <oneapi/tbb/global_control.h>

int main(int argc, char** argv) {
  // Without this, a test of eight threads would run on as many as there are cores.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 8);
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
