#include "simd/avx512_text.hpp"

#include "kernels/tokenise.hpp"

namespace loyd {

constinit const TextKernels kAvx512TextKernels = kernels::make_text_kernels<simd::Avx512Text>();

}  // namespace loyd
