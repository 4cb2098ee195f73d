#include "simd/neon.hpp"

#include "kernels/make_kernels.hpp"

namespace loyd {

constinit const Kernels kNeonKernels = kernels::make_kernels<simd::Neon>(SimdLevel::kNeon, &kNeonTextKernels);

}  // namespace loyd
