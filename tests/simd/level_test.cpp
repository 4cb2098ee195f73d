#include "simd/level.hpp"

#include <gmock/gmock.h>

#include "base/fault.hpp"

namespace loyd {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr CpuFeatures kIceLake = {false, true, true, true, true, true, true, true, true, true, true};

TEST(LevelChoice, TakesTheBestThatTheCpuHas) {
  EXPECT_EQ(choose_level(kIceLake, ""), SimdLevel::kAvx512);
  EXPECT_EQ(choose_level({.avx2 = true, .bmi = true}, ""), SimdLevel::kAvx2);
  EXPECT_EQ(choose_level({.avx2 = true}, ""), SimdLevel::kScalar);
  EXPECT_EQ(choose_level({.neon = true}, ""), SimdLevel::kNeon);
  EXPECT_EQ(choose_level({}, ""), SimdLevel::kScalar);
}

TEST(LevelChoice, Avx512NeedsEachOfItsSevenFeatures) {
  for (const auto feature :
       {&CpuFeatures::avx512f, &CpuFeatures::avx512bw, &CpuFeatures::avx512vl, &CpuFeatures::avx512dq,
        &CpuFeatures::avx512vbmi, &CpuFeatures::avx512vbmi2, &CpuFeatures::avx512vpopcntdq, &CpuFeatures::gfni}) {
    CpuFeatures cpu = kIceLake;
    cpu.*feature = false;
    EXPECT_EQ(choose_level(cpu, ""), SimdLevel::kAvx2);
  }
}

TEST(LevelChoice, APinnedLevelMustExistAndBePresent) {
  EXPECT_EQ(choose_level(kIceLake, "avx2"), SimdLevel::kAvx2);
  EXPECT_EQ(choose_level(kIceLake, "scalar"), SimdLevel::kScalar);
  EXPECT_THAT([] { choose_level(kIceLake, "neon"); }, ThrowsMessage<FaultError>(HasSubstr("this CPU lacks")));
  EXPECT_THAT([] { choose_level(kIceLake, "sse2"); }, ThrowsMessage<FaultError>(HasSubstr("must be avx512")));
}

}  // namespace
}  // namespace loyd
