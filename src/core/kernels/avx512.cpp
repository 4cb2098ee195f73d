#include "simd/avx512.hpp"

#include "kernels/make_kernels.hpp"

namespace loyd {

constinit const Kernels kAvx512Kernels = kernels::make_kernels<simd::Avx512>(SimdLevel::kAvx512, &kAvx512TextKernels);

}  // namespace loyd
