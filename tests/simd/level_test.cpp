#include "simd/level.hpp"

#include <gmock/gmock.h>

#include "base/fault.hpp"

namespace loyd {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

using enum SimdLevel;

TEST(LevelChoice, TakesTheBestThatTheCpuHas) {
  EXPECT_EQ(choose_level({kAvx512, kAvx2, kScalar}, ""), kAvx512);
  EXPECT_EQ(choose_level({kNeon, kScalar}, ""), kNeon);
  EXPECT_EQ(supported_levels().back(), kScalar);
}

TEST(LevelChoice, APinnedLevelMustExistAndBePresent) {
  const std::vector ice_lake = {kAvx512, kAvx2, kScalar};
  EXPECT_EQ(choose_level(ice_lake, "avx2"), kAvx2);
  EXPECT_EQ(choose_level(ice_lake, "scalar"), kScalar);
  EXPECT_THAT([&] { choose_level(ice_lake, "neon"); }, ThrowsMessage<FaultError>(HasSubstr("this CPU lacks")));
  EXPECT_THAT([&] { choose_level(ice_lake, "sse2"); }, ThrowsMessage<FaultError>(HasSubstr("must be avx512")));
}

}  // namespace
}  // namespace loyd
