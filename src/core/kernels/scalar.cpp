#include "simd/scalar.hpp"

#include "kernels/make_kernels.hpp"

namespace loyd {

constinit const Kernels kScalarKernels = kernels::make_kernels<simd::Scalar>(SimdLevel::kScalar, &kScalarTextKernels);

}  // namespace loyd
