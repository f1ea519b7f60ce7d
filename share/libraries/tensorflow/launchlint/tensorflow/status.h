// Statuses, and the macros that leave a function when one is bad.
#pragma once
#include "../../../logging.h"
#include <cstdint>
#include <string>

namespace tensorflow {

using std::string;
typedef int8_t int8;
typedef int16_t int16;
typedef int32_t int32;
typedef int64_t int64;
typedef uint8_t uint8;
typedef uint16_t uint16;
typedef uint32_t uint32;
typedef uint64_t uint64;
typedef string tstring, StringPiece;

class Status {
  int Code;

public:
  LAUNCHLINT_CONSTRUCTOR(Status)
  static Status OK();
  bool ok() const, operator==(const Status &) const,
                   operator!=(const Status &) const;
  string ToString() const, message() const, error_message() const;
  void IgnoreError() const, Update(const Status &);
};
Status OkStatus();
std::ostream &operator<<(std::ostream &, const Status &);
namespace errors {
LAUNCHLINT_ON_HOST(Status, Aborted, AlreadyExists, Cancelled, DataLoss,
                   FailedPrecondition, Internal, InvalidArgument, NotFound,
                   OutOfRange, ResourceExhausted, Unavailable, Unimplemented,
                   Unknown)
}
namespace strings {
LAUNCHLINT_ON_HOST(string, StrCat, Printf)
}

} // namespace tensorflow

// Newer operators name it so. Abseil's own, if present, is found first.
namespace launchlint::abseil {
using tensorflow::OkStatus, tensorflow::Status;
LAUNCHLINT_ON_HOST(Status, InternalError, InvalidArgumentError,
                   UnimplementedError)
} // namespace launchlint::abseil
namespace absl {
using namespace launchlint::abseil;
}

#define OP_REQUIRES_ASYNC(context, condition, status, done)                    \
  do {                                                                         \
    if (!(condition)) {                                                        \
      (context)->CtxFailure(status);                                           \
      (done)();                                                                \
      return;                                                                  \
    }                                                                          \
  } while (false)
#define OP_REQUIRES(context, condition, ...)                                   \
  do {                                                                         \
    if (!(condition)) {                                                        \
      (context)->CtxFailure(__VA_ARGS__);                                      \
      return;                                                                  \
    }                                                                          \
  } while (false)
#define OP_REQUIRES_OK(context, ...)                                           \
  OP_REQUIRES(context, (__VA_ARGS__).ok(), {})
#define OP_REQUIRES_OK_ASYNC(context, status, done)                            \
  OP_REQUIRES_ASYNC(context, (status).ok(), {}, done)
#define TF_RETURN_IF_ERROR(...)                                                \
  do {                                                                         \
    if (!(__VA_ARGS__).ok())                                                   \
      return ::tensorflow::Status();                                           \
  } while (false)
#define TF_CHECK_OK(...) CHECK((__VA_ARGS__).ok())
#define TF_QCHECK_OK TF_CHECK_OK
#define TF_DCHECK_OK(...) DCHECK((__VA_ARGS__).ok())
#define QCHECK CHECK
