// RUN: %check %s --checks=cuda-risk-index-overflow
__global__ void narrow(float *p, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void widensTooLate(float *p, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void wide(float *p, size_t n) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) p[i] = 0;
}
__global__ void planes(float *p, int rows, int columns) { p[(blockIdx.y * rows + blockIdx.x) * columns + threadIdx.x] = 0; }

void narrowed(float *p, size_t n) {
  narrow<<<(n + 255) / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: the count 'n' reaches 'narrow' in 32 bits; it is wrong when it is over 2147483647 [cuda-risk-index-overflow]
}

void wraps(float *p, size_t n) {
  widensTooLate<<<(n + 255) / 256, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'widensTooLate' forms an index in 32 bits, and it reaches {{[0-9]+}} when 'n' is {{[0-9]+}}; the kernel will access the wrong memory
}

void product(float *p, int batch, int rows, int columns) {
  planes<<<dim3(rows, batch), 32>>>(p, rows, columns);
  // CHECK: :[[@LINE-1]]:3: warning: 'planes' forms an index in 32 bits
}

void fine(float *p, int small, size_t n) {
  narrow<<<(small + 255) / 256, 256>>>(p, small);
  wide<<<(n + 255) / 256, 256>>>(p, n);
  if (n > 2147483647) return;
  narrow<<<(n + 255) / 256, 256>>>(p, n);
  widensTooLate<<<(n + 255) / 256, 256>>>(p, n);
}

__global__ void masked(float *p, const int *mask, int columns) {
  if (mask != nullptr || threadIdx.x < 8) p[blockIdx.x * columns * 2 + threadIdx.x] = 0;
}
void pointerIsNoExtent(float *p, const int *mask, int rows, int columns) {
  masked<<<rows, 32>>>(p, mask, columns);
  // CHECK: :[[@LINE-1]]:3: warning: 'masked' forms an index in 32 bits, and it reaches {{[0-9]+}} when 'rows' is {{[0-9]+}} and 'columns' is {{[0-9]+}}; the
}

__global__ void rows(float *p, int64_t count, int stride) {
  const int first = blockIdx.x * stride;
  // FIXED: const long long first = static_cast<long long>(blockIdx.x) * stride;
  if (blockIdx.x < count) p[first + threadIdx.x] = 0;
}
__global__ void paged(float *p, const int *table, int page) { p[table[blockIdx.x] * page + threadIdx.x] = 0; }
__global__ void counted(float *p, size_t n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) p[i] = 0;
}
void strides(float *p, const int *table, int count, int stride, size_t n) {
  rows<<<count, 32>>>(p, count, stride);
  // CHECK: :[[@LINE-1]]:3: warning: 'rows' forms an index in 32 bits
  // CHECK: :[[@LINE-11]]:{{[0-9]+}}: note: this product has 32 bits
  paged<<<count, 32>>>(p, table, stride);
  // CHECK: :[[@LINE-1]]:3: warning: 'paged' multiplies a number from memory by a stride in 32 bits
  counted<<<1, 256>>>(p, n);
  // CHECK: :[[@LINE-1]]:3: warning: 'counted' forms an index in 32 bits
}
