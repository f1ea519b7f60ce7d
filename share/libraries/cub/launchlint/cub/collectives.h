// What the threads of a block or a warp do together. A TempStorage is no larger
// than CUB's own, so that it causes no false finding about shared memory.
#pragma once
#include "utilities.h"

namespace cub {

enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm {
  BLOCK_SCAN_RAKING,
  BLOCK_SCAN_RAKING_MEMOIZE,
  BLOCK_SCAN_WARP_SCANS
};
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum WarpLoadAlgorithm {
  WARP_LOAD_DIRECT,
  WARP_LOAD_STRIPED,
  WARP_LOAD_VECTORIZE,
  WARP_LOAD_TRANSPOSE
};
enum WarpStoreAlgorithm {
  WARP_STORE_DIRECT,
  WARP_STORE_STRIPED,
  WARP_STORE_VECTORIZE,
  WARP_STORE_TRANSPOSE
};
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

// The storage holds `count` elements, or is one byte if that is none.
#define LAUNCHLINT_COLLECTIVE(Class, Element, count)                           \
  struct TempStorage {                                                         \
    char bytes[(count) > 0 ? (count) * sizeof(Element) : 1];                   \
  };                                                                           \
  LAUNCHLINT_DEVICE Class();                                                   \
  LAUNCHLINT_DEVICE Class(TempStorage &);
#define LAUNCHLINT_STEP(Result, name)                                          \
  template <int... Options, class... Arguments>                                \
  LAUNCHLINT_DEVICE Result name(Arguments &&...) {                             \
    __builtin_trap();                                                          \
  }
#define LAUNCHLINT_STEPS(Result, ...)                                          \
  LAUNCHLINT_EACH(LAUNCHLINT_STEP, Result, __VA_ARGS__)

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int Y = 1, int Z = 1, int = 0>
struct BlockReduce {
  LAUNCHLINT_COLLECTIVE(BlockReduce, T, X * Y * Z / 32)
  LAUNCHLINT_STEPS(T, Sum, Reduce)
};
template <class T, int X, BlockScanAlgorithm How = BLOCK_SCAN_RAKING, int Y = 1,
          int Z = 1, int = 0>
struct BlockScan {
  LAUNCHLINT_COLLECTIVE(BlockScan, T,
                        X * Y * Z / (How == BLOCK_SCAN_WARP_SCANS ? 32 : 1))
  LAUNCHLINT_STEPS(void, InclusiveSum, ExclusiveSum, InclusiveScan,
                   ExclusiveScan)
};
template <class T, int X, int Items, BlockLoadAlgorithm How = BLOCK_LOAD_DIRECT,
          int Y = 1, int Z = 1, int = 0>
struct BlockLoad {
  LAUNCHLINT_COLLECTIVE(BlockLoad, T,
                        How == BLOCK_LOAD_TRANSPOSE ||
                                How == BLOCK_LOAD_WARP_TRANSPOSE
                            ? X * Y * Z * Items
                            : 0)
  LAUNCHLINT_STEPS(void, Load)
};
template <class T, int X, int Items,
          BlockStoreAlgorithm How = BLOCK_STORE_DIRECT, int Y = 1, int Z = 1,
          int = 0>
struct BlockStore {
  LAUNCHLINT_COLLECTIVE(BlockStore, T,
                        How == BLOCK_STORE_TRANSPOSE ||
                                How == BLOCK_STORE_WARP_TRANSPOSE
                            ? X * Y * Z * Items
                            : 0)
  LAUNCHLINT_STEPS(void, Store)
};
template <class T, int X, int Items, bool Sliced = false, int Y = 1, int Z = 1,
          int = 0>
struct BlockExchange {
  LAUNCHLINT_COLLECTIVE(BlockExchange, T, Sliced ? 0 : X * Y * Z * Items)
  LAUNCHLINT_STEPS(void, StripedToBlocked, BlockedToStriped,
                   WarpStripedToBlocked, BlockedToWarpStriped, ScatterToBlocked,
                   ScatterToStriped, ScatterToStripedGuarded,
                   ScatterToStripedFlagged)
};
template <class Key, int X, int Items, class Value = NullType, int Bits = 4,
          bool = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          int Banks = 0, int Y = 1, int Z = 1, int = 0>
struct BlockRadixSort {
  LAUNCHLINT_COLLECTIVE(BlockRadixSort, Key, X * Y * Z * Items)
  LAUNCHLINT_STEPS(void, Sort, SortDescending, SortBlockedToStriped,
                   SortDescendingBlockedToStriped)
};
template <int X, int Bits, bool Descending, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int Banks = 0, int Y = 1,
          int Z = 1, int = 0>
struct BlockRadixRank {
  enum {
    BINS_TRACKED_PER_THREAD = ((1 << Bits) + X * Y * Z - 1) / (X * Y * Z)
  };
  LAUNCHLINT_COLLECTIVE(BlockRadixRank, short, X * Y * Z << Bits)
  LAUNCHLINT_STEPS(void, RankKeys)
};
template <class Key> struct BFEDigitExtractor {
  LAUNCHLINT_DEVICE BFEDigitExtractor(unsigned = 0, unsigned = 0);
  LAUNCHLINT_STEPS(unsigned, Digit)
};
template <class Key, int X, int Items, class Value = NullType, int Y = 1,
          int Z = 1>
struct BlockMergeSort {
  LAUNCHLINT_COLLECTIVE(BlockMergeSort, Key, X * Y * Z * Items)
  LAUNCHLINT_STEPS(void, Sort, StableSort)
};
template <class T, int X, int Items, int Bins,
          BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int Y = 1, int Z = 1,
          int = 0>
struct BlockHistogram {
  LAUNCHLINT_COLLECTIVE(BlockHistogram, T, 0)
  LAUNCHLINT_STEPS(void, InitHistogram, Histogram, Composite)
};
template <class T, int X, int Y = 1, int Z = 1, int = 0>
struct BlockDiscontinuity {
  LAUNCHLINT_COLLECTIVE(BlockDiscontinuity, T, 2 * X * Y * Z)
  LAUNCHLINT_STEPS(void, FlagHeads, FlagTails, FlagHeadsAndTails)
};
template <class T, int X, int Y = 1, int Z = 1, int = 0>
struct BlockAdjacentDifference {
  LAUNCHLINT_COLLECTIVE(BlockAdjacentDifference, T, 2 * X * Y * Z)
  LAUNCHLINT_STEPS(void, SubtractLeft, SubtractRight, SubtractLeftPartialTile,
                   SubtractRightPartialTile, FlagHeads, FlagTails)
};
template <class T, int X, int Y = 1, int Z = 1, int = 0> struct BlockShuffle {
  LAUNCHLINT_COLLECTIVE(BlockShuffle, T, X * Y * Z)
  LAUNCHLINT_STEPS(void, Offset, Rotate, Up, Down)
};

template <class T, int Threads, int = 0> struct BlockRakingLayout {
  enum {
    SEGMENT_LENGTH = (Threads + 31) / 32,
    RAKING_THREADS = (Threads + SEGMENT_LENGTH - 1) / SEGMENT_LENGTH,
    UNGUARDED = Threads % RAKING_THREADS == 0
  };
  LAUNCHLINT_COLLECTIVE(BlockRakingLayout, T, Threads)
  static LAUNCHLINT_DEVICE T *PlacementPtr(TempStorage &, unsigned),
      *RakingPtr(TempStorage &, unsigned);
};

template <class T, int Threads = 32, int = 0> struct WarpReduce {
  LAUNCHLINT_COLLECTIVE(WarpReduce, T, 0)
  LAUNCHLINT_STEPS(T, Sum, Max, Min, Reduce, HeadSegmentedSum, TailSegmentedSum,
                   HeadSegmentedReduce, TailSegmentedReduce)
};
template <class T, int Threads = 32, int = 0> struct WarpScan {
  LAUNCHLINT_COLLECTIVE(WarpScan, T, 0)
  LAUNCHLINT_STEPS(void, InclusiveSum, ExclusiveSum, InclusiveScan,
                   ExclusiveScan, Scan)
  LAUNCHLINT_STEPS(T, Broadcast)
};
template <class T, int Items, WarpLoadAlgorithm How = WARP_LOAD_DIRECT,
          int Threads = 32, int = 0>
struct WarpLoad {
  LAUNCHLINT_COLLECTIVE(WarpLoad, T,
                        How == WARP_LOAD_TRANSPOSE ? Threads * Items : 0)
  LAUNCHLINT_STEPS(void, Load)
};
template <class T, int Items, WarpStoreAlgorithm How = WARP_STORE_DIRECT,
          int Threads = 32, int = 0>
struct WarpStore {
  LAUNCHLINT_COLLECTIVE(WarpStore, T,
                        How == WARP_STORE_TRANSPOSE ? Threads * Items : 0)
  LAUNCHLINT_STEPS(void, Store)
};
template <class Key, int Items, int Threads = 32, class Value = NullType,
          int = 0>
struct WarpMergeSort {
  LAUNCHLINT_COLLECTIVE(WarpMergeSort, Key, Threads *Items)
  LAUNCHLINT_STEPS(void, Sort, StableSort)
};

#undef LAUNCHLINT_STEPS
#undef LAUNCHLINT_STEP
#undef LAUNCHLINT_COLLECTIVE

} // namespace cub
