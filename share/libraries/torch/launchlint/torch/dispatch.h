// The macros that run a body with scalar_t set. As in PyTorch, the body runs
// with the very type that is asked for, and a type that is not listed throws.
#pragma once

#include "options.h"

namespace detail {
constexpr at::ScalarType scalar_type(at::ScalarType type) { return type; }
} // namespace detail

#define AT_DISPATCH_SWITCH(type, name, ...)                                    \
  [&] {                                                                        \
    switch (::at::ScalarType(type)) {                                          \
      __VA_ARGS__ default : ::launchlint::fail();                              \
    }                                                                          \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...)                      \
  case type: {                                                                 \
    using alias = ::c10::impl::ScalarTypeToCPPTypeT<type>;                     \
    return __VA_ARGS__();                                                      \
  }
#define AT_DISPATCH_CASE(type, ...)                                            \
  AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define AT_DISPATCH_CASE_QINT(type, Element, ...)                              \
  case type: {                                                                 \
    using scalar_t = Element;                                                  \
    using underlying_t = Element::underlying;                                  \
    return __VA_ARGS__();                                                      \
  }
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE

// The form that takes a list of types. The body goes on in parentheses.
#define LAUNCHLINT_CASE(body, type) AT_DISPATCH_CASE(type, body)
#define LAUNCHLINT_CASES(body, ...)                                            \
  LAUNCHLINT_EACH(LAUNCHLINT_CASE, body, __VA_ARGS__)

#define AT_DISPATCH_V2(type, name, body, ...)                                  \
  AT_DISPATCH_SWITCH(type, name, LAUNCHLINT_CASES((body), __VA_ARGS__))
#define THO_DISPATCH_V2 AT_DISPATCH_V2
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__

#define AT_FLOATING_TYPES ::at::kDouble, ::at::kFloat
#define AT_INTEGRAL_TYPES                                                      \
  ::at::kByte, ::at::kChar, ::at::kShort, ::at::kInt, ::at::kLong
#define AT_BAREBONES_UNSIGNED_TYPES ::at::kUInt16, ::at::kUInt32, ::at::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_COMPLEX_TYPES ::at::kComplexDouble, ::at::kComplexFloat
#define AT_FLOAT8_TYPES                                                        \
  ::at::kFloat8_e4m3fn, ::at::kFloat8_e4m3fnuz, ::at::kFloat8_e5m2,            \
      ::at::kFloat8_e5m2fnuz, ::at::kFloat8_e8m0fnu
#define AT_QINT_TYPES ::at::kQInt8, ::at::kQUInt8, ::at::kQInt32
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES

#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                               \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_PRIVATE_CASE_TYPE_USING_HINT(::at::kInt, index_t, __VA_ARGS__)        \
          AT_PRIVATE_CASE_TYPE_USING_HINT(::at::kLong, index_t, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                   \
  AT_DISPATCH_CASE(::at::kDouble, __VA_ARGS__)                                 \
  AT_DISPATCH_CASE(::at::kFloat, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...)                            \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND(a, type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...)                        \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, type, name, ...)                 \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...)                     \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, type, name, ...)              \
  AT_DISPATCH_SWITCH(                                                          \
      type, name, AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, ...)                  \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(a, b, c, d, type, name, ...)           \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, ...)               \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND5(a, b, c, d, e, type, name, ...)        \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_TYPES_AND5(a, b, c, d, e, __VA_ARGS__))

#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                           \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(::at::kBFloat16, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...)                    \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                          \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF(type, name, ...)                   \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(__VA_ARGS__))

#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                   \
  AT_DISPATCH_CASE(::at::kByte, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(::at::kChar, __VA_ARGS__)                                   \
  AT_DISPATCH_CASE(::at::kShort, __VA_ARGS__)                                  \
  AT_DISPATCH_CASE(::at::kInt, __VA_ARGS__)                                    \
  AT_DISPATCH_CASE(::at::kLong, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...)                            \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...)                            \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES(...)                                        \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES(type, name, ...)                                 \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...)                                 \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND(a, type, name, ...)                          \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_ALL_TYPES_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...)                             \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)     \
  AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, type, name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...)                          \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)     \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, type, name, ...)                   \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(...)                               \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                      \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_HALF(type, name, ...)                        \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_HALF(__VA_ARGS__))

#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                    \
  AT_DISPATCH_CASE(::at::kComplexDouble, __VA_ARGS__)                          \
  AT_DISPATCH_CASE(::at::kComplexFloat, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES(type, name, ...)                             \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, ...)                             \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(a, type, name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                       \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)                                 \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(type, name, ...)                \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...)               \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, type, name, ...)        \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...)            \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, type, name, ...)     \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...)         \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, type, name, ...)  \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...)      \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, type, name,    \
                                                    ...)                       \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(         \
                         a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, ...)   \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, type, name, \
                                                    ...)                       \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND5(         \
                         a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f,     \
                                                         ...)                  \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)                     \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(f, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, type,    \
                                                    name, ...)                 \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND6(         \
                         a, b, c, d, e, f, __VA_ARGS__))

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                            \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)                                      \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(type, name, ...)                     \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, ...)                     \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, type, name, ...)              \
  AT_DISPATCH_SWITCH(                                                          \
      type, name, AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...)                 \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, type, name, ...)          \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...)              \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, type, name, ...)       \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...)           \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, type, name, ...)    \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, ...)        \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, type, name, ...) \
  AT_DISPATCH_SWITCH(                                                          \
      type, name,                                                              \
      AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, ...)     \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(f, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, type, name,   \
                                               ...)                            \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND6(              \
                         a, b, c, d, e, f, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, ...)  \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(f, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(g, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, type,      \
                                               name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND7(              \
                         a, b, c, d, e, f, g, __VA_ARGS__))
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h,    \
                                                    ...)                       \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)                          \
  AT_DISPATCH_CASE(a, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(b, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(c, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(d, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(e, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(f, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(g, __VA_ARGS__)                                             \
  AT_DISPATCH_CASE(h, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND8(a, b, c, d, e, f, g, h, type,   \
                                               name, ...)                      \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND8(              \
                         a, b, c, d, e, f, g, h, __VA_ARGS__))

#define AT_DISPATCH_CASE_QINT_TYPES(...)                                       \
  AT_DISPATCH_CASE_QINT(::at::kQInt8, ::at::qint8, __VA_ARGS__)                \
  AT_DISPATCH_CASE_QINT(::at::kQUInt8, ::at::quint8, __VA_ARGS__)              \
  AT_DISPATCH_CASE_QINT(::at::kQInt32, ::at::qint32, __VA_ARGS__)
#define AT_DISPATCH_QINT_TYPES(type, name, ...)                                \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_QINT_TYPES(__VA_ARGS__))
#define AT_DISPATCH_CASE_QINT_TYPES_AND(a, ...)                                \
  AT_DISPATCH_CASE_QINT_TYPES(__VA_ARGS__) AT_DISPATCH_CASE(a, __VA_ARGS__)
#define AT_DISPATCH_QINT_TYPES_AND(a, type, name, ...)                         \
  AT_DISPATCH_SWITCH(type, name,                                               \
                     AT_DISPATCH_CASE_QINT_TYPES_AND(a, __VA_ARGS__))

#define AT_DISPATCH_CASE_QINT_BYTE_TYPES(...)                                  \
  AT_DISPATCH_CASE_QINT(::at::kQInt8, ::at::qint8, __VA_ARGS__)                \
  AT_DISPATCH_CASE_QINT(::at::kQUInt8, ::at::quint8, __VA_ARGS__)
#define AT_DISPATCH_QINT_BYTE_TYPES(type, name, ...)                           \
  AT_DISPATCH_SWITCH(type, name, AT_DISPATCH_CASE_QINT_BYTE_TYPES(__VA_ARGS__))
