// RUN: %check %s --checks=cuda-risk-default-stream
__global__ void k() {}

void parameter(cudaStream_t stream) {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch leaves out the stream 'stream' and goes to the default stream; it is not ordered with the work in 'stream', nor captured with it [cuda-risk-default-stream]
  // FIXED: k<<<1, 32, 0, stream>>>();
}

struct Worker {
  cudaStream_t queue;
  void step() {
    k<<<1, 32, 64>>>();
    // CHECK: :[[@LINE-1]]:5: warning: launch leaves out the stream 'queue'
    // FIXED: k<<<1, 32, 64, queue>>>();
  }
};

void onPurpose(cudaStream_t stream) { k<<<1, 32, 0, 0>>>(); }
void noStream() { k<<<1, 32>>>(); }
void notCreatedYet() {
  cudaStream_t later;
  k<<<1, 32>>>();
  cudaStreamCreate(&later);
}

static void forgets() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch leaves out its caller's stream 'stream'
}
void caller(cudaStream_t stream) {
  k<<<1, 32, 0, stream>>>();
  forgets();
}
