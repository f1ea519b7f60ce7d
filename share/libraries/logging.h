// The logging and assertion macros that glog, PyTorch and TensorFlow share.
#pragma once
#include "on_demand.h"
#include <ostream>

namespace launchlint {

struct Log {
  template <class T> const Log &operator<<(const T &) const {
    __builtin_trap();
  }
  const Log &operator<<(std::ostream &(*)(std::ostream &)) const;
  operator std::ostream &() const;
};
// `&` binds less tightly than `<<`, so these take the whole message.
struct LogAndGoOn {};
struct LogAndStop {};
void operator&(LogAndGoOn, const Log &);
[[noreturn]] void operator&(LogAndStop, const Log &);

template <class T> constexpr T &&notNull(T &&pointer) {
  return pointer == nullptr ? fail() : void(), static_cast<T &&>(pointer);
}

} // namespace launchlint

#define LAUNCHLINT_LOG_INFO ::launchlint::LogAndGoOn() & ::launchlint::Log()
#define LAUNCHLINT_LOG_WARNING LAUNCHLINT_LOG_INFO
#define LAUNCHLINT_LOG_ERROR LAUNCHLINT_LOG_INFO
#define LAUNCHLINT_LOG_DFATAL LAUNCHLINT_LOG_INFO
#define LAUNCHLINT_LOG_FATAL ::launchlint::LogAndStop() & ::launchlint::Log()
#define LAUNCHLINT_LOG_QFATAL LAUNCHLINT_LOG_FATAL

#define LAUNCHLINT_REQUIRE(...)                                                \
  if (__VA_ARGS__) {                                                           \
  } else                                                                       \
    LAUNCHLINT_LOG_FATAL

#define LOG(level) LAUNCHLINT_LOG_##level
#define LOG_IF(level, ...)                                                     \
  if (!(__VA_ARGS__)) {                                                        \
  } else                                                                       \
    LAUNCHLINT_LOG_##level
#define LOG_EVERY_N(level, n) LAUNCHLINT_LOG_##level
#define LOG_FIRST_N(level, n) LAUNCHLINT_LOG_##level
#define DLOG(level) LAUNCHLINT_LOG_##level
#define VLOG(verbosity) LAUNCHLINT_LOG_INFO
#define DVLOG(verbosity) LAUNCHLINT_LOG_INFO
#define VLOG_IF(verbosity, ...) LOG_IF(INFO, __VA_ARGS__)
#define VLOG_IS_ON(verbosity) (::launchlint::verbosityWanted() >= (verbosity))
namespace launchlint {
int verbosityWanted();
}

#define CHECK(...) LAUNCHLINT_REQUIRE(__VA_ARGS__)
#define CHECK_EQ(a, b) LAUNCHLINT_REQUIRE((a) == (b))
#define CHECK_NE(a, b) LAUNCHLINT_REQUIRE((a) != (b))
#define CHECK_LT(a, b) LAUNCHLINT_REQUIRE((a) < (b))
#define CHECK_LE(a, b) LAUNCHLINT_REQUIRE((a) <= (b))
#define CHECK_GT(a, b) LAUNCHLINT_REQUIRE((a) > (b))
#define CHECK_GE(a, b) LAUNCHLINT_REQUIRE((a) >= (b))
#define CHECK_NOTNULL(...) ::launchlint::notNull(__VA_ARGS__)

// Like assert, these test nothing under NDEBUG.
#ifdef NDEBUG
#define DCHECK(...) LAUNCHLINT_REQUIRE(true || (__VA_ARGS__))
#else
#define DCHECK(...) LAUNCHLINT_REQUIRE(__VA_ARGS__)
#endif
#define DCHECK_EQ(a, b) DCHECK((a) == (b))
#define DCHECK_NE(a, b) DCHECK((a) != (b))
#define DCHECK_LT(a, b) DCHECK((a) < (b))
#define DCHECK_LE(a, b) DCHECK((a) <= (b))
#define DCHECK_GT(a, b) DCHECK((a) > (b))
#define DCHECK_GE(a, b) DCHECK((a) >= (b))
#define DCHECK_NOTNULL(...) CHECK_NOTNULL(__VA_ARGS__)
