#include "kernels/kernels.hpp"

namespace loyd {

const Kernels& kernels_for([[maybe_unused]] SimdLevel level) {
#if defined(__x86_64__)
  if (level == SimdLevel::kAvx512) return kAvx512Kernels;
  if (level == SimdLevel::kAvx2) return kAvx2Kernels;
#elif defined(__aarch64__)
  if (level == SimdLevel::kNeon) return kNeonKernels;
#endif
  return kScalarKernels;
}

}  // namespace loyd
