// The parts of Boost that became the standard library's, for projects whose
// classes hold them. It stands for the smart pointers' and the threads'
// headers.
#pragma once
#pragma clang system_header
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>

namespace boost {
using std::bind, std::condition_variable, std::dynamic_pointer_cast,
    std::enable_shared_from_this, std::function, std::lock_guard,
    std::make_shared, std::shared_ptr, std::static_pointer_cast,
    std::unique_lock, std::weak_ptr;
template <class T> using scoped_ptr = std::unique_ptr<T>;
template <class T> using scoped_array = std::unique_ptr<T[]>;
template <class T> using shared_array = std::shared_ptr<T[]>;

// Classes of their own, because programs declare them ahead.
class thread : public std::thread {
public:
  using std::thread::thread;
};
class mutex : public std::mutex {
public:
  typedef std::unique_lock<mutex> scoped_lock;
};
} // namespace boost
