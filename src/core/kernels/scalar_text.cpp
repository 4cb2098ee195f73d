#include "simd/scalar_text.hpp"

#include "kernels/tokenise.hpp"

namespace loyd {

constinit const TextKernels kScalarTextKernels = kernels::make_text_kernels<simd::ScalarText>();

}  // namespace loyd
