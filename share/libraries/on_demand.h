// Lets a library accept the calls that a file makes without listing them all.
// launchlint may define LAUNCHLINT_MEMBERS(X) and LAUNCHLINT_QUALIFIED(X) as
// the names that the file calls on an object and in a library's namespace.
#pragma once
#pragma clang system_header
#include "../include/launchlint/declare.h"
#include "type_names.h"
#include <initializer_list>
#include <type_traits>

#ifndef LAUNCHLINT_MEMBERS
#define LAUNCHLINT_MEMBERS(X)
#endif
#ifndef LAUNCHLINT_QUALIFIED
#define LAUNCHLINT_QUALIFIED(X)
#endif

namespace launchlint {

template <bool Condition>
using If = typename std::enable_if<Condition, int>::type;

/// Ends the path, as a throw or an abort does.
[[noreturn]] LAUNCHLINT_BOTH void fail();

/// Takes any argument, a list in braces included. Being a conversion, it makes
/// a function lose to every overload that fits.
struct Argument {
  Argument() = default;
  template <class T> LAUNCHLINT_BOTH Argument(const T &) {}
  LAUNCHLINT_BOTH Argument(std::initializer_list<Argument>);
};

} // namespace launchlint

// The template parameters have names that no method of a project has, and the
// parentheses keep a name such as `assert` from being expanded.
#define LAUNCHLINT_SOME_ARGUMENTS                                              \
  ::launchlint::Argument = {}, ::launchlint::Argument = {},                    \
  ::launchlint::Argument = {}, ::launchlint::Argument = {},                    \
  ::launchlint::Argument = {}, ::launchlint::Argument = {}
#define LAUNCHLINT_METHOD(Result, name)                                        \
  template <class... Types_, class... Values_>                                 \
  Result(name)(const Values_ &...) const {                                     \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class... Types_>                                                   \
  Result(name)(::launchlint::Argument, LAUNCHLINT_SOME_ARGUMENTS) const {      \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_METHODS(Result, ...)                                        \
  LAUNCHLINT_EACH(LAUNCHLINT_METHOD, Result, __VA_ARGS__)

// A method that changes its object, or what it is given.
#define LAUNCHLINT_MUTATOR(Result, name)                                       \
  template <class... Values_> Result name(Values_ &&...) { __builtin_trap(); }
#define LAUNCHLINT_MUTATORS(Result, ...)                                       \
  LAUNCHLINT_EACH(LAUNCHLINT_MUTATOR, Result, __VA_ARGS__)

// A constructor that takes anything.
#define LAUNCHLINT_CONSTRUCTOR(Class)                                          \
  template <class... Values_> Class(const Values_ &...) {}                     \
  Class(std::initializer_list<::launchlint::Argument>);

// A free function that is listed, and one that is declared on demand. After
// `using namespace` both are in sight; then the less special second one loses.
#define LAUNCHLINT_LISTED(Result, name)                                        \
  template <class... Types_>                                                   \
  Result name(LAUNCHLINT_SOME_ARGUMENTS, LAUNCHLINT_SOME_ARGUMENTS) {          \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_FUNCTIONS(Result, ...)                                      \
  LAUNCHLINT_EACH(LAUNCHLINT_LISTED, Result, __VA_ARGS__)
#define LAUNCHLINT_UNLISTED(Result, name)                                      \
  template <class... Types_, class... Values_>                                 \
  Result(name)(LAUNCHLINT_SOME_ARGUMENTS, LAUNCHLINT_SOME_ARGUMENTS,           \
               const Values_ &...) {                                           \
    __builtin_trap();                                                          \
  }

#define LAUNCHLINT_OPERATOR(Class, Result, op)                                 \
  template <class Other_>                                                      \
  friend LAUNCHLINT_BOTH Result operator op(const Class &, const Other_ &) {   \
    __builtin_trap();                                                          \
  }                                                                            \
  template <class Other_, ::launchlint::If<!__is_base_of(Class, Other_)> = 0>  \
  friend LAUNCHLINT_BOTH Result operator op(const Other_ &, const Class &) {   \
    __builtin_trap();                                                          \
  }

namespace launchlint {

/// As a base, gives a class each method that the file calls and that the class
/// does not declare itself.
template <class Result_> struct OnDemand_ {
#define LAUNCHLINT_MEMBER(name)                                                \
  LAUNCHLINT_UNLESS_TYPE(LAUNCHLINT_METHOD, LAUNCHLINT_BOTH Result_, name)
  LAUNCHLINT_MEMBERS(LAUNCHLINT_MEMBER)
#undef LAUNCHLINT_MEMBER
};

/// A value of which nothing is known, not even the type.
struct Anything : OnDemand_<Anything> {
  template <class... Values> LAUNCHLINT_BOTH Anything(const Values &...) {}
  template <class T> LAUNCHLINT_BOTH operator T() const { __builtin_trap(); }
  LAUNCHLINT_BOTH Anything &operator*() const, *operator-> () const;
  LAUNCHLINT_BOTH Anything &operator++(), operator-() const;
  LAUNCHLINT_BOTH bool operator!() const;
  LAUNCHLINT_BOTH Anything *begin() const, *end() const;
  LAUNCHLINT_METHOD(LAUNCHLINT_BOTH Anything, operator())
  template <class T> LAUNCHLINT_BOTH Anything &operator[](const T &) const {
    __builtin_trap();
  }
  LAUNCHLINT_OPERATOR(Anything, Anything, +)
  LAUNCHLINT_OPERATOR(Anything, Anything, -)
  LAUNCHLINT_OPERATOR(Anything, Anything, *)
  LAUNCHLINT_OPERATOR(Anything, Anything, /)
  LAUNCHLINT_OPERATOR(Anything, Anything, %)
  LAUNCHLINT_OPERATOR(Anything, bool, ==)
  LAUNCHLINT_OPERATOR(Anything, bool, !=)
  LAUNCHLINT_OPERATOR(Anything, bool, <)
  LAUNCHLINT_OPERATOR(Anything, bool, <=)
  LAUNCHLINT_OPERATOR(Anything, bool, >)
  LAUNCHLINT_OPERATOR(Anything, bool, >=)
};

} // namespace launchlint
