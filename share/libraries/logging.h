// The logging and assertion macros that glog, PyTorch and TensorFlow share.
#pragma once
#include "log_streams.h"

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

// Like assert, these state a contract under NDEBUG too.
#define DCHECK(...) LAUNCHLINT_REQUIRE(__VA_ARGS__)
#define DCHECK_EQ(a, b) DCHECK((a) == (b))
#define DCHECK_NE(a, b) DCHECK((a) != (b))
#define DCHECK_LT(a, b) DCHECK((a) < (b))
#define DCHECK_LE(a, b) DCHECK((a) <= (b))
#define DCHECK_GT(a, b) DCHECK((a) > (b))
#define DCHECK_GE(a, b) DCHECK((a) >= (b))
#define DCHECK_NOTNULL(...) CHECK_NOTNULL(__VA_ARGS__)
