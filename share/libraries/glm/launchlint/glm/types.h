// Vectors, matrices and quaternions, each of its true size.
#pragma once
#include "../../../on_demand.h"
#include <cstddef>

namespace glm {

typedef int length_t;
typedef unsigned uint;
enum qualifier { packed_highp, highp = 0, mediump = 0, lowp = 0, defaultp = 0 };
typedef qualifier precision;

template <length_t N, class T> struct Components;
template <class T> struct Components<1, T> {
  union {
    T x, r, s;
  };
};
template <class T> struct Components<2, T> : Components<1, T> {
  union {
    T y, g, t;
  };
};
template <class T> struct Components<3, T> : Components<2, T> {
  union {
    T z, b, p;
  };
};
template <class T> struct Components<4, T> : Components<3, T> {
  union {
    T w, a, q;
  };
};

// What all three have. Only `Class() = default` leaves __shared__ ones legal.
#define LAUNCHLINT_SHAPE(Class, Part, count)                                   \
  typedef T value_type;                                                        \
  typedef Class Shape;                                                         \
  Class() = default;                                                           \
  template <class A, class B, class... Rest>                                   \
  LAUNCHLINT_BOTH Class(const A &, const B &, const Rest &...) {}              \
  static constexpr length_t length() { return count; }                         \
  LAUNCHLINT_BOTH Part &operator[](length_t) const;                            \
  LAUNCHLINT_BOTH Class operator-() const, operator+() const;

template <length_t N, class T, qualifier Q = defaultp>
struct vec : Components<N, T> {
  LAUNCHLINT_SHAPE(vec, T, N)
  LAUNCHLINT_BOTH explicit vec(T) {}
  template <length_t M, class U, launchlint::If<(M >= N)> = 0>
  LAUNCHLINT_BOTH vec(const vec<M, U, Q> &) {}
};

template <length_t C, length_t R, class T, qualifier Q = defaultp> struct mat {
  typedef vec<R, T, Q> col_type;
  typedef vec<C, T, Q> row_type;
  LAUNCHLINT_SHAPE(mat, col_type, C)
  LAUNCHLINT_BOTH explicit mat(T) {}
  template <length_t D, length_t S, class U>
  LAUNCHLINT_BOTH mat(const mat<D, S, U, Q> &) {}
  LAUNCHLINT_BOTH mat(std::initializer_list<col_type>);

private:
  col_type Columns[C];
};

template <class T, qualifier Q = defaultp> struct qua {
  LAUNCHLINT_SHAPE(qua, T, 4)
  template <class Other, class = typename Other::Shape>
  LAUNCHLINT_BOTH qua(const Other &) {}
  T x, y, z, w;
};
#undef LAUNCHLINT_SHAPE

#define LAUNCHLINT_VECTOR_NAMES(T, prefix)                                     \
  typedef vec<1, T> prefix##1;                                                 \
  typedef vec<2, T> prefix##2;                                                 \
  typedef vec<3, T> prefix##3;                                                 \
  typedef vec<4, T> prefix##4;
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR_NAMES, float, vec, fvec, f32vec)
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR_NAMES, double, dvec, f64vec)
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR_NAMES, int, ivec, i32vec)
LAUNCHLINT_EACH(LAUNCHLINT_VECTOR_NAMES, unsigned, uvec, u32vec)
LAUNCHLINT_VECTOR_NAMES(unsigned char, u8vec)
LAUNCHLINT_VECTOR_NAMES(bool, bvec)
#undef LAUNCHLINT_VECTOR_NAMES
#define LAUNCHLINT_COLUMNS(T, prefix, C)                                       \
  typedef mat<C, C, T> prefix##C;                                              \
  typedef mat<C, 2, T> prefix##C##x2;                                          \
  typedef mat<C, 3, T> prefix##C##x3;                                          \
  typedef mat<C, 4, T> prefix##C##x4;
#define LAUNCHLINT_MATRIX_NAMES(T, prefix)                                     \
  LAUNCHLINT_COLUMNS(T, prefix, 2)                                             \
  LAUNCHLINT_COLUMNS(T, prefix, 3)                                             \
  LAUNCHLINT_COLUMNS(T, prefix, 4)
LAUNCHLINT_EACH(LAUNCHLINT_MATRIX_NAMES, float, mat, fmat)
LAUNCHLINT_MATRIX_NAMES(double, dmat)
#undef LAUNCHLINT_MATRIX_NAMES
#undef LAUNCHLINT_COLUMNS
typedef qua<float> quat, fquat;
typedef qua<double> dquat;

} // namespace glm
