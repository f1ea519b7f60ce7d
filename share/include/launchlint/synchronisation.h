// libcu++'s atomics, barriers and pipelines.
#pragma once
#include "declare.h"
#include "standard.h"
#include <atomic>

// A member that takes anything, on either side.
#define LAUNCHLINT_ACTION(Result, name)                                        \
  template <class... Arguments>                                                \
  __host__ __device__ Result name(Arguments &&...) const {                     \
    __builtin_trap();                                                          \
  }

namespace cuda {

enum thread_scope {
  thread_scope_system,
  thread_scope_device,
  thread_scope_block,
  thread_scope_thread = 10
};
using ::std::memory_order, ::std::memory_order_relaxed,
    ::std::memory_order_acquire, ::std::memory_order_release,
    ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;

template <class T, thread_scope = thread_scope_system> struct atomic {
  atomic() = default;
  constexpr atomic(T first) : Value(first) {}
  __host__ __device__ operator T() const;
  __host__ __device__ T operator=(T), operator++(), operator++(int),
                        operator--(), operator--(int), operator+=(T),
                        operator-=(T);
  LAUNCHLINT_EACH(LAUNCHLINT_ACTION, T, load, exchange, fetch_add, fetch_sub,
                  fetch_and, fetch_or, fetch_xor, fetch_min, fetch_max)
  LAUNCHLINT_EACH(LAUNCHLINT_ACTION, bool, compare_exchange_weak,
                  compare_exchange_strong)
  LAUNCHLINT_EACH(LAUNCHLINT_ACTION, void, store, wait, notify_one, notify_all)

private:
  T Value;
};
template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : atomic<T, Scope> {
  __host__ __device__ explicit atomic_ref(T &);
  using atomic<T, Scope>::operator=;
};
namespace std {
template <class T> using atomic = cuda::atomic<T>;
template <class T> using atomic_ref = cuda::atomic_ref<T>;
} // namespace std

template <thread_scope, class Completion = void> struct barrier {
  typedef unsigned long long arrival_token;
  LAUNCHLINT_ACTION(arrival_token, arrive)
  LAUNCHLINT_EACH(LAUNCHLINT_ACTION, void, wait, wait_parity, arrive_and_wait,
                  arrive_and_drop)

private:
  arrival_token State;
};
template <thread_scope Scope, class Completion>
__host__ __device__ void init(barrier<Scope, Completion> *, ptrdiff_t) {
  __builtin_trap();
}

enum class pipeline_role { producer, consumer };
template <thread_scope, unsigned char Stages> class pipeline_shared_state {
  unsigned long long Barriers[2 * Stages + 1];
};
template <thread_scope> struct pipeline {
  LAUNCHLINT_EACH(LAUNCHLINT_ACTION, void, producer_acquire, producer_commit,
                  consumer_wait, consumer_release, quit)
};
__host__ __device__ pipeline<thread_scope_thread> make_pipeline();
template <class Group, thread_scope Scope, unsigned char Stages, class... Role>
__host__ __device__ pipeline<Scope>
make_pipeline(const Group &, pipeline_shared_state<Scope, Stages> *, Role...) {
  __builtin_trap();
}
template <unsigned char Prior>
__host__ __device__ void
pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {
  __builtin_trap();
}
template <size_t Alignment> struct aligned_size_t {
  size_t value;
  constexpr explicit aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};
LAUNCHLINT_ON_BOTH(void, memcpy_async, atomic_thread_fence,
                   pipeline_producer_commit)

} // namespace cuda
#undef LAUNCHLINT_ACTION
