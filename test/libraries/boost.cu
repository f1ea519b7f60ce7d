// RUN: %parses %s
// A class that holds Boost's pointers still has all its members.
#include <boost/shared_ptr.hpp>
#include <boost/thread.hpp>

__global__ void clear(float *values) { values[threadIdx.x] = 0; }

struct Layer {
  boost::shared_ptr<float> values;
  boost::mutex guard;
  void run() {
    boost::mutex::scoped_lock lock(guard);
    clear<<<1, 32>>>(values.get());
  }
};
