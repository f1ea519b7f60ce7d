// RUN: %check %s
__global__ void __launch_bounds__(256) bounded() {}
template <int Most> __global__ void __launch_bounds__(Most) generic() {}

void fits() { bounded<<<1, 256>>>(); generic<512><<<1, 512>>>(); }

void over() {
  bounded<<<1, 512>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 512 threads is over the __launch_bounds__ of 256 that 'bounded' declares; the kernel will not run [cuda-launch-bounds]
  // CHECK-NEXT: :2:{{[0-9]+}}: note: the bound is declared here
  // FIXED: bounded<<<1, 256>>>();
  generic<128><<<1, dim3(16, 16)>>>();
  // CHECK: :[[@LINE-1]]:3: warning: block of 256 threads (16 x 16) is over the __launch_bounds__ of 128
}

void kernelAndBlockStayTogether(bool big) {
  auto kernel = big ? generic<1024> : generic<64>;
  kernel<<<1, big ? 1024 : 64>>>();
}
