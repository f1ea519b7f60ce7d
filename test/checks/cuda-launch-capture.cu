// RUN: %check %s
__global__ void k() {}

static void helper() {
  k<<<1, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch goes to the legacy default stream while another stream is captured; it will fail, or be missing from the graph [cuda-launch-capture]
  // CHECK: :[[@LINE+5]]:{{[0-9]+}}: note: the capture begins here
}

void record(cudaStream_t stream, cudaGraph_t *graph) {
  k<<<1, 32>>>();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  helper();
  k<<<2, 32>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch goes to the legacy default stream
  // FIXED: k<<<2, 32, 0, stream>>>();
  k<<<1, 32, 0, 0>>>();
  // CHECK: :[[@LINE-1]]:3: warning: launch goes to the legacy default stream
  k<<<1, 32, 0, stream>>>();
  k<<<1, 32, 0, cudaStreamPerThread>>>();
  cudaStreamEndCapture(stream, graph);
  k<<<1, 32>>>();
}

void streamAndCaptureStayTogether(bool capture, cudaStream_t stream, cudaGraph_t *graph) {
  if (capture) cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  k<<<1, 32, 0, capture ? stream : nullptr>>>();
  if (capture) cudaStreamEndCapture(stream, graph);
}
