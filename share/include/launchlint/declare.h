// Declares many functions at once, where only the type of the result matters.
#pragma once

#ifdef __CUDA__
#define LAUNCHLINT_DEVICE __attribute__((device))
#define LAUNCHLINT_BOTH __attribute__((host, device))
#else
#define LAUNCHLINT_DEVICE
#define LAUNCHLINT_BOTH
#endif

// Expands F(x, name) for each of up to 32 names.
// clang-format off
#define LAUNCHLINT_EACH(F, x, ...)                                             \
  LAUNCHLINT_EACH_32(F, x, __VA_ARGS__, ,,,,,,,, ,,,,,,,, ,,,,,,,, ,,,,,,,,)
#define LAUNCHLINT_EACH_32(F, x, a1, a2, a3, a4, a5, a6, a7, a8, b1, b2, b3,   \
                           b4, b5, b6, b7, b8, c1, c2, c3, c4, c5, c6, c7, c8, \
                           d1, d2, d3, d4, d5, d6, d7, d8, excess, ...)        \
  LAUNCHLINT_EACH_8(F, x, a1, a2, a3, a4, a5, a6, a7, a8)                      \
  LAUNCHLINT_EACH_8(F, x, b1, b2, b3, b4, b5, b6, b7, b8)                      \
  LAUNCHLINT_EACH_8(F, x, c1, c2, c3, c4, c5, c6, c7, c8)                      \
  LAUNCHLINT_EACH_8(F, x, d1, d2, d3, d4, d5, d6, d7, d8)                      \
  LAUNCHLINT_IF_ANY(LAUNCHLINT_TOO_MANY, x, excess)
#define LAUNCHLINT_EACH_8(F, x, a, b, c, d, e, f, g, h)                        \
  LAUNCHLINT_IF_ANY(F, x, a) LAUNCHLINT_IF_ANY(F, x, b)                        \
  LAUNCHLINT_IF_ANY(F, x, c) LAUNCHLINT_IF_ANY(F, x, d)                        \
  LAUNCHLINT_IF_ANY(F, x, e) LAUNCHLINT_IF_ANY(F, x, f)                        \
  LAUNCHLINT_IF_ANY(F, x, g) LAUNCHLINT_IF_ANY(F, x, h)
// clang-format on
#define LAUNCHLINT_IF_ANY(F, x, ...) __VA_OPT__(F(x, __VA_ARGS__))
#define LAUNCHLINT_TOO_MANY(x, name) static_assert(false, "split at " #name);

// A function that takes any values. It loses to one that the project declares.
#ifdef __cplusplus
#define LAUNCHLINT_FUNCTION(Result, name)                                      \
  extern "C++" template <class... Arguments> Result name(Arguments...) {       \
    __builtin_trap();                                                          \
  }
#else
#define LAUNCHLINT_FUNCTION(Result, name) Result name();
#endif
#define LAUNCHLINT_ON_HOST(Result, ...)                                        \
  LAUNCHLINT_EACH(LAUNCHLINT_FUNCTION, Result, __VA_ARGS__)
#define LAUNCHLINT_ON_DEVICE(Result, ...)                                      \
  LAUNCHLINT_EACH(LAUNCHLINT_FUNCTION, LAUNCHLINT_DEVICE Result, __VA_ARGS__)
#define LAUNCHLINT_ON_BOTH(Result, ...)                                        \
  LAUNCHLINT_EACH(LAUNCHLINT_FUNCTION, LAUNCHLINT_BOTH Result, __VA_ARGS__)

// Functions whose result has the type of the first argument.
#define LAUNCHLINT_KEEPER(where, name)                                         \
  template <class T, class... Rest> where T name(T, Rest...) {                 \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_KEEP_TYPE(where, ...)                                       \
  LAUNCHLINT_EACH(LAUNCHLINT_KEEPER, where, __VA_ARGS__)

// Pointers to structures that only the library knows.
#define LAUNCHLINT_HANDLE(unused, name) typedef struct name##_opaque *name;
#define LAUNCHLINT_HANDLES(...)                                                \
  LAUNCHLINT_EACH(LAUNCHLINT_HANDLE, , __VA_ARGS__)
