// With LAUNCHLINT_DEBUG set, the analysis prints what it believes of the argument.
#pragma once
template <class T> __host__ __device__ T launchlint_explain(T Value) { return Value; }
