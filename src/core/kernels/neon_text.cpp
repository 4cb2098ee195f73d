#include "simd/neon_text.hpp"

#include "kernels/tokenise.hpp"

namespace loyd {

constinit const TextKernels kNeonTextKernels = kernels::make_text_kernels<simd::NeonText>();

}  // namespace loyd
