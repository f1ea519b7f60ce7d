// RUN: %parses %s
// What kernels use of the toolkit.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuComplex.h>
#include <cuda/atomic>
#include <cuda/std/limits>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>

namespace cg = cooperative_groups;

// A finding about shared memory must not depend on whose headers are read.
static_assert(sizeof(curandState) == 48 && sizeof(curandStatePhilox4_32_10_t) == 64, "");
static_assert(sizeof(half2) == 4 && sizeof(__nv_fp8x4_e4m3) == 4, "");

template <class T> __device__ T larger(T a, T b) { return a < b ? b : a; }

__global__ void smallFloats(half *h, half2 *pairs, __nv_bfloat16 *b, __nv_fp8_e4m3 *e) {
  h[0] = larger(h[1] * h[2], -h[3]);
  h[1] += __int2half_rn(2);
  pairs[0] = __hfma2(pairs[1], half2(h[0], h[1]), pairs[2] * __float2half2_rn(2));
  b[0] = __float2bfloat16(float(e[0]) + __low2float(pairs[0]));
  e[1] = __nv_fp8_e4m3(b[0]);
}

__global__ void tiles(const half *a, float *c) {
  using namespace nvcuda;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::load_matrix_sync(left, a, 16);
  wmma::mma_sync(sum, left, right, sum);
  sum.x[sum.num_elements - 1] *= 2;
  wmma::store_matrix_sync(c, sum, 16, wmma::mem_row_major);
}

__global__ void noise(cudaTextureObject_t image, cudaSurfaceObject_t canvas, int *count) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  const cuComplex z = make_cuComplex(curand_uniform(&state) * CUDART_PI_F, tex2D<float>(image, 0, 0));
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(cg::this_thread_block());
  float sum = cg::reduce(warp, cuCabsf(z), cg::plus<float>()) + surf2Dread<float>(canvas, 0, 0);
  surf2Dread(&sum, canvas, 4, 0);
  surf2Dwrite(fminf(sum, cuda::std::numeric_limits<float>::max()), canvas, 0, 0, cudaBoundaryModeClamp);
  cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(__float2int_rd(sum), cuda::memory_order_relaxed);
}
