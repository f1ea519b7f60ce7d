// launchlint's own declarations of glog, which stand for every header under
// glog/. Nothing can be built with them.
#pragma once
#pragma clang system_header

// Programs rely on glog to include these.
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

#include "../../logging.h"

#define PLOG(level) LAUNCHLINT_LOG_##level
#define SYSLOG(level) LAUNCHLINT_LOG_##level
#define LOG_EVERY_T(level, seconds) LAUNCHLINT_LOG_##level
#define LOG_IF_EVERY_N(level, condition, n)                                    \
  if (!(condition)) {                                                          \
  } else                                                                       \
    LAUNCHLINT_LOG_##level
#define DLOG_IF LOG_IF
#define PLOG_IF LOG_IF
#define DLOG_EVERY_N LOG_EVERY_N
#define VLOG_EVERY_N(verbosity, n) LAUNCHLINT_LOG_INFO
#define RAW_LOG(level, ...) LAUNCHLINT_LOG_##level

#define PCHECK CHECK
#define LOG_ASSERT CHECK
#define CHECK_ERR(...) CHECK((__VA_ARGS__) != -1)
#define CHECK_NEAR(a, b, margin)                                               \
  CHECK((a) <= (b) + (margin) && (a) >= (b) - (margin))
#define CHECK_DOUBLE_EQ(a, b) CHECK_NEAR(a, b, 1e-15)
#define CHECK_STREQ(a, b) CHECK(strcmp(a, b) == 0)
#define CHECK_STRNE(a, b) CHECK(strcmp(a, b) != 0)

namespace google {
enum LogSeverity {
  GLOG_INFO,
  GLOG_WARNING,
  GLOG_ERROR,
  GLOG_FATAL,
  INFO = 0,
  WARNING,
  ERROR,
  FATAL
};
extern int COUNTER;
LAUNCHLINT_ON_HOST(void, InitGoogleLogging, ShutdownGoogleLogging,
                   InstallFailureSignalHandler, InstallFailureFunction,
                   SetLogDestination, SetStderrLogging, LogToStderr,
                   FlushLogFiles)
} // namespace google

extern bool FLAGS_logtostderr, FLAGS_alsologtostderr, FLAGS_colorlogtostderr;
extern int FLAGS_minloglevel, FLAGS_stderrthreshold, FLAGS_v;
extern std::string FLAGS_log_dir;
