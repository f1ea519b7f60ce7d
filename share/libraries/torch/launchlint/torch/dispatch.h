// The macros that run a body with scalar_t set. Each instance costs analysis
// time, so a group of types has two: the widest, which needs the most shared
// memory, and the most usual, which stands for all the others.
#pragma once
#include "options.h"

namespace detail {
constexpr at::ScalarType scalar_type(at::ScalarType type) { return type; }
} // namespace detail

namespace launchlint {
constexpr at::ScalarType widestOf(std::initializer_list<at::ScalarType> types) {
  at::ScalarType widest = *types.begin();
  for (at::ScalarType type : types)
    if (at::elementSize(type) > at::elementSize(widest) ||
        (type == at::kDouble && widest == at::kLong))
      widest = type;
  return widest;
}
constexpr at::ScalarType usualOf(std::initializer_list<at::ScalarType> types) {
  for (at::ScalarType usual : {at::kFloat, at::kInt, at::kHalf})
    for (at::ScalarType type : types)
      if (type == usual)
        return type;
  return *types.begin();
}
template <at::ScalarType... Types> struct Instances {
  static constexpr at::ScalarType Widest = widestOf({Types...}),
                                  Usual = usualOf({Types...});
};
} // namespace launchlint

#define LAUNCHLINT_INSTANCE(type, alias, ...)                                  \
  {                                                                            \
    using alias = ::c10::impl::ScalarTypeToCPPTypeT<type>;                     \
    return __VA_ARGS__();                                                      \
  }
#define LAUNCHLINT_DISPATCH(alias, widest, usual, type, ...)                   \
  [&] {                                                                        \
    if (::at::ScalarType(type) == widest)                                      \
      LAUNCHLINT_INSTANCE(widest, alias, __VA_ARGS__)                          \
    LAUNCHLINT_INSTANCE(usual, alias, __VA_ARGS__)                             \
  }()

#define AT_DISPATCH_INDEX_TYPES(type, name, ...)                               \
  LAUNCHLINT_DISPATCH(index_t, ::at::kLong, ::at::kInt, type, __VA_ARGS__)
#define AT_DISPATCH_REDUCED_FLOATING_TYPES(type, name, ...)                    \
  [&] LAUNCHLINT_INSTANCE(::at::kHalf, scalar_t, __VA_ARGS__)()
#define AT_DISPATCH_QINT_TYPES(type, name, ...)                                \
  [&] {                                                                        \
    using underlying_t = int32_t;                                              \
    LAUNCHLINT_INSTANCE(::at::kQInt32, scalar_t, __VA_ARGS__)                  \
  }()

#define AT_DISPATCH_FLOATING_TYPES(type, name, ...)                            \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kDouble, ::at::kFloat, type, __VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND_HALF AT_DISPATCH_FLOATING_TYPES
#define AT_DISPATCH_FLOATING_TYPES_AND(a, ...)                                 \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND2(a, b, ...)                             \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND3(a, b, c, ...)                          \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND4(a, b, c, d, ...)                       \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_TYPES_AND5(a, b, c, d, e, ...)                    \
  AT_DISPATCH_FLOATING_TYPES(__VA_ARGS__)

#define AT_DISPATCH_INTEGRAL_TYPES(type, name, ...)                            \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kLong, ::at::kInt, type, __VA_ARGS__)
#define AT_DISPATCH_INTEGRAL_TYPES_AND(a, ...)                                 \
  AT_DISPATCH_INTEGRAL_TYPES(__VA_ARGS__)

#define AT_DISPATCH_ALL_TYPES(type, name, ...)                                 \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kDouble, ::at::kFloat, type, __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_HALF AT_DISPATCH_ALL_TYPES
#define AT_DISPATCH_ALL_TYPES_AND(a, ...) AT_DISPATCH_ALL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND2(a, b, ...) AT_DISPATCH_ALL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND3(a, b, c, ...)                               \
  AT_DISPATCH_ALL_TYPES(__VA_ARGS__)

#define AT_DISPATCH_COMPLEX_TYPES(type, name, ...)                             \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kComplexDouble, ::at::kComplexFloat,     \
                      type, __VA_ARGS__)
#define AT_DISPATCH_COMPLEX_TYPES_AND(a, ...)                                  \
  AT_DISPATCH_COMPLEX_TYPES(__VA_ARGS__)

#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(type, name, ...)                \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kComplexDouble, ::at::kFloat, type,      \
                      __VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...)                    \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...)                 \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...)              \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...)           \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND5(a, b, c, d, e, ...)        \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES_AND6(a, b, c, d, e, f, ...)     \
  AT_DISPATCH_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)

#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX(type, name, ...)                     \
  LAUNCHLINT_DISPATCH(scalar_t, ::at::kComplexDouble, ::at::kFloat, type,      \
                      __VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND(a, ...)                          \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...)                      \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...)                   \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...)                \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(a, b, c, d, e, ...)             \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND6(a, b, c, d, e, f, ...)          \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND7(a, b, c, d, e, f, g, ...)       \
  AT_DISPATCH_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)

// The form that takes a list of types.
#define AT_DISPATCH_V2(type, name, body, ...)                                  \
  [&] {                                                                        \
    using launchlint_types = ::launchlint::Instances<__VA_ARGS__>;             \
    return LAUNCHLINT_DISPATCH(scalar_t, launchlint_types::Widest,             \
                               launchlint_types::Usual, type, body);           \
  }()
#define THO_DISPATCH_V2 AT_DISPATCH_V2
#define AT_WRAP(...) __VA_ARGS__
#define AT_EXPAND(...) __VA_ARGS__
#define AT_FLOATING_TYPES ::at::kDouble, ::at::kFloat
#define AT_INTEGRAL_TYPES                                                      \
  ::at::kByte, ::at::kChar, ::at::kShort, ::at::kInt, ::at::kLong
#define AT_BAREBONES_UNSIGNED_TYPES ::at::kUInt16, ::at::kUInt32, ::at::kUInt64
#define AT_INTEGRAL_TYPES_V2 AT_INTEGRAL_TYPES, AT_BAREBONES_UNSIGNED_TYPES
#define AT_COMPLEX_TYPES ::at::kComplexDouble, ::at::kComplexFloat
#define AT_FLOAT8_TYPES ::at::kFloat8_e4m3fn, ::at::kFloat8_e5m2
#define AT_QINT_TYPES ::at::kQInt8, ::at::kQUInt8, ::at::kQInt32
#define AT_ALL_TYPES AT_INTEGRAL_TYPES, AT_FLOATING_TYPES
#define AT_ALL_TYPES_AND_COMPLEX AT_ALL_TYPES, AT_COMPLEX_TYPES

// The form with cases. Each that is written out may have a body of its own.
#define AT_DISPATCH_SWITCH(type, name, ...)                                    \
  [&] {                                                                        \
    switch (::at::ScalarType(type)) {                                          \
      __VA_ARGS__ default : ::launchlint::fail();                              \
    }                                                                          \
  }()
#define AT_PRIVATE_CASE_TYPE_USING_HINT(type, alias, ...)                      \
  case type:                                                                   \
    LAUNCHLINT_INSTANCE(type, alias, __VA_ARGS__)
#define AT_DISPATCH_CASE(type, ...)                                            \
  AT_PRIVATE_CASE_TYPE_USING_HINT(type, scalar_t, __VA_ARGS__)
#define THO_DISPATCH_SWITCH AT_DISPATCH_SWITCH
#define THO_DISPATCH_CASE AT_DISPATCH_CASE

// A group starts with its usual type, so that more types only add labels.
#define LAUNCHLINT_LABEL(unused, type) case type:
#define LAUNCHLINT_LABELS(...) LAUNCHLINT_EACH(LAUNCHLINT_LABEL, , __VA_ARGS__)
#define LAUNCHLINT_CASES(usual, widest, ...)                                   \
  AT_DISPATCH_CASE(usual, __VA_ARGS__) AT_DISPATCH_CASE(widest, __VA_ARGS__)
#define AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(...)                           \
  LAUNCHLINT_LABELS(::at::kBFloat16)                                           \
  AT_DISPATCH_CASE(::at::kHalf, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND_HALF(...)                          \
  AT_DISPATCH_CASE_FLOATING_TYPES_AND(::at::kHalf, __VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_TYPES(...)                                   \
  LAUNCHLINT_CASES(::at::kFloat, ::at::kDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND(a, ...)                            \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND2(a, b, ...)                        \
  LAUNCHLINT_LABELS(a, b)                                                      \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND3(a, b, c, ...)                     \
  LAUNCHLINT_LABELS(a, b, c)                                                   \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_TYPES_AND4(a, b, c, d, ...)                  \
  LAUNCHLINT_LABELS(a, b, c, d)                                                \
  AT_DISPATCH_CASE_FLOATING_TYPES(__VA_ARGS__)

#define AT_DISPATCH_CASE_INTEGRAL_TYPES(...)                                   \
  LAUNCHLINT_LABELS(::at::kByte, ::at::kChar, ::at::kShort)                    \
  LAUNCHLINT_CASES(::at::kInt, ::at::kLong, __VA_ARGS__)
#define AT_DISPATCH_CASE_INTEGRAL_TYPES_AND(a, ...)                            \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_INTEGRAL_TYPES(__VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES(...)                                        \
  LAUNCHLINT_LABELS(AT_INTEGRAL_TYPES)                                         \
  LAUNCHLINT_CASES(::at::kFloat, ::at::kDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND(a, ...)                                 \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND2(a, b, ...)                             \
  LAUNCHLINT_LABELS(a, b)                                                      \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND3(a, b, c, ...)                          \
  LAUNCHLINT_LABELS(a, b, c)                                                   \
  AT_DISPATCH_CASE_ALL_TYPES(__VA_ARGS__)

#define AT_DISPATCH_CASE_COMPLEX_TYPES(...)                                    \
  LAUNCHLINT_CASES(::at::kComplexFloat, ::at::kComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_COMPLEX_TYPES_AND(a, ...)                             \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_COMPLEX_TYPES(__VA_ARGS__)

#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(...)                       \
  LAUNCHLINT_LABELS(::at::kDouble, ::at::kComplexFloat)                        \
  LAUNCHLINT_CASES(::at::kFloat, ::at::kComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND1(a, ...)               \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND2(a, b, ...)            \
  LAUNCHLINT_LABELS(a, b)                                                      \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND3(a, b, c, ...)         \
  LAUNCHLINT_LABELS(a, b, c)                                                   \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)
#define AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES_AND4(a, b, c, d, ...)      \
  LAUNCHLINT_LABELS(a, b, c, d)                                                \
  AT_DISPATCH_CASE_FLOATING_AND_COMPLEX_TYPES(__VA_ARGS__)

#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(...)                            \
  LAUNCHLINT_LABELS(AT_INTEGRAL_TYPES, ::at::kDouble, ::at::kComplexFloat)     \
  LAUNCHLINT_CASES(::at::kFloat, ::at::kComplexDouble, __VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND(a, ...)                     \
  LAUNCHLINT_LABELS(a)                                                         \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND2(a, b, ...)                 \
  LAUNCHLINT_LABELS(a, b)                                                      \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND3(a, b, c, ...)              \
  LAUNCHLINT_LABELS(a, b, c)                                                   \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
#define AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX_AND4(a, b, c, d, ...)           \
  LAUNCHLINT_LABELS(a, b, c, d)                                                \
  AT_DISPATCH_CASE_ALL_TYPES_AND_COMPLEX(__VA_ARGS__)
