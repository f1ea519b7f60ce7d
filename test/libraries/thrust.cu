// RUN: %parses %s
// Vectors, iterators and algorithms around a launch.
#include <thrust/complex.h>
#include <thrust/count.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/sort.h>
#include <thrust/unique.h>

struct Product {
  __device__ float operator()(const thrust::tuple<int, float> &pair) const {
    return thrust::get<0>(pair) * thrust::get<1>(pair);
  }
};

__global__ void jitter(float *values, thrust::complex<float> *waves) {
  thrust::default_random_engine engine(threadIdx.x);
  thrust::uniform_real_distribution<float> noise(0, 1);
  values[threadIdx.x] += noise(engine) * thrust::abs(waves[0] * waves[1]);
  thrust::sort(thrust::seq, values, values + 4);
}

float run(const thrust::host_vector<int> &given, cudaStream_t stream) {
  thrust::device_vector<int> keys = given;
  thrust::device_vector<float> values(keys.size(), 1.f);
  thrust::sort_by_key(thrust::cuda::par.on(stream), keys.begin(), keys.end(), values.begin(), thrust::greater<int>());
  keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values.begin()));
  thrust::transform(pairs, pairs + keys.size(), values.begin(), Product());
  const auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), thrust::make_counting_iterator(0),
                                          thrust::make_discard_iterator(), keys.begin());
  const int groups = ends.second - keys.begin();
  const auto total = thrust::reduce(thrust::device, keys.begin(), keys.end());
  jitter<<<std::max(total, groups), 32>>>(thrust::raw_pointer_cast(values.data()), nullptr);
  return *thrust::max_element(values.begin(), values.end()) + values[0];
}
