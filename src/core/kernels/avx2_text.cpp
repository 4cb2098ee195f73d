#include "simd/avx2_text.hpp"

#include "kernels/tokenise.hpp"

namespace loyd {

constinit const TextKernels kAvx2TextKernels = kernels::make_text_kernels<simd::Avx2Text>();

}  // namespace loyd
