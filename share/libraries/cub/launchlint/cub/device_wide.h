// The algorithms that the host starts.
#pragma once
#include "utilities.h"

namespace cub {

// Arguments go by reference: a first call sets the size of the workspace.
#define LAUNCHLINT_ALGORITHM(unused, name)                                     \
  template <class... Explicit, class... Arguments>                             \
  static LAUNCHLINT_BOTH cudaError_t name(Arguments &&...) {                   \
    __builtin_trap();                                                          \
  }                                                                            \
  template <int First, int... Channels, class... Arguments>                    \
  static LAUNCHLINT_BOTH cudaError_t name(Arguments &&...) {                   \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_ALGORITHMS(...)                                             \
  LAUNCHLINT_EACH(LAUNCHLINT_ALGORITHM, , __VA_ARGS__)
struct DeviceReduce {
  LAUNCHLINT_ALGORITHMS(Reduce, Sum, Min, Max, ArgMin, ArgMax, ReduceByKey,
                        TransformReduce)
};
struct DeviceSegmentedReduce {
  LAUNCHLINT_ALGORITHMS(Reduce, Sum, Min, Max, ArgMin, ArgMax)
};
struct DeviceScan {
  LAUNCHLINT_ALGORITHMS(InclusiveSum, ExclusiveSum, InclusiveScan,
                        ExclusiveScan, InclusiveSumByKey, ExclusiveSumByKey,
                        InclusiveScanByKey, ExclusiveScanByKey)
};
struct DeviceRadixSort {
  LAUNCHLINT_ALGORITHMS(SortKeys, SortPairs, SortKeysDescending,
                        SortPairsDescending)
};
struct DeviceSegmentedRadixSort : DeviceRadixSort {};
struct DeviceSegmentedSort {
  LAUNCHLINT_ALGORITHMS(SortKeys, SortPairs, SortKeysDescending,
                        SortPairsDescending, StableSortKeys, StableSortPairs,
                        StableSortKeysDescending, StableSortPairsDescending)
};
struct DeviceMergeSort {
  LAUNCHLINT_ALGORITHMS(SortKeys, SortPairs, SortKeysCopy, SortPairsCopy,
                        StableSortKeys, StableSortPairs)
};
struct DeviceSelect {
  LAUNCHLINT_ALGORITHMS(If, Flagged, FlaggedIf, Unique, UniqueByKey)
};
struct DevicePartition {
  LAUNCHLINT_ALGORITHMS(If, Flagged)
};
struct DeviceRunLengthEncode {
  LAUNCHLINT_ALGORITHMS(Encode, NonTrivialRuns)
};
struct DeviceHistogram {
  LAUNCHLINT_ALGORITHMS(HistogramEven, HistogramRange, MultiHistogramEven,
                        MultiHistogramRange)
};
struct DeviceAdjacentDifference {
  LAUNCHLINT_ALGORITHMS(SubtractLeft, SubtractRight, SubtractLeftCopy,
                        SubtractRightCopy)
};
struct DeviceFor {
  LAUNCHLINT_ALGORITHMS(Bulk, ForEach, ForEachN)
};
#undef LAUNCHLINT_ALGORITHMS
#undef LAUNCHLINT_ALGORITHM

struct CachingDeviceAllocator {
  LAUNCHLINT_CONSTRUCTOR(CachingDeviceAllocator)
  LAUNCHLINT_MUTATORS(cudaError_t, DeviceAllocate, DeviceFree, FreeAllCached,
                      SetMaxCachedBytes)
};

} // namespace cub
