// Messages that are written with `<<`, after which the program goes on or
// stops.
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
