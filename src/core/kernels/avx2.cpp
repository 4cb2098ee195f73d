#include "simd/avx2.hpp"

#include "kernels/make_kernels.hpp"

namespace loyd {

constinit const Kernels kAvx2Kernels = kernels::make_kernels<simd::Avx2>(SimdLevel::kAvx2, &kAvx2TextKernels);

}  // namespace loyd
