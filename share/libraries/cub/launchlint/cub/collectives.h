// What the threads of a block or a warp do together. CUB's own TempStorage is
// no smaller than ours, and no larger than our MostBytes.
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

// The storage holds `count` elements, or is one byte if that is none. At most
// it takes `most` bytes, twice over for padding, and a few for bookkeeping.
#define LAUNCHLINT_COLLECTIVE(Class, Element, count, most)                     \
  struct TempStorage {                                                         \
    char bytes[(count) > 0 ? (count) * sizeof(Element) : 1];                   \
    enum : size_t { MostBytes = 2 * (most) + 256 };                            \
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

// The checks find a primitive's block by the names of these parameters.
template <class T, int BlockDimX,
          BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockReduce {
  LAUNCHLINT_COLLECTIVE(BlockReduce, T, BlockDimX * BlockDimY * BlockDimZ / 32,
                        BlockDimX * BlockDimY * BlockDimZ * sizeof(T))
  LAUNCHLINT_STEPS(T, Sum, Reduce)
};
template <class T, int BlockDimX,
          BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int BlockDimY = 1,
          int BlockDimZ = 1, int = 0>
struct BlockScan {
  LAUNCHLINT_COLLECTIVE(BlockScan, T,
                        BlockDimX * BlockDimY * BlockDimZ /
                            (Algorithm == BLOCK_SCAN_WARP_SCANS ? 32 : 1),
                        BlockDimX * BlockDimY * BlockDimZ * sizeof(T))
  LAUNCHLINT_STEPS(void, InclusiveSum, ExclusiveSum, InclusiveScan,
                   ExclusiveScan)
};
template <class T, int BlockDimX, int Items,
          BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int BlockDimY = 1,
          int BlockDimZ = 1, int = 0>
struct BlockLoad {
  LAUNCHLINT_COLLECTIVE(BlockLoad, T,
                        Algorithm == BLOCK_LOAD_TRANSPOSE ||
                                Algorithm == BLOCK_LOAD_WARP_TRANSPOSE
                            ? BlockDimX * BlockDimY * BlockDimZ * Items
                            : 0,
                        BlockDimX * BlockDimY * BlockDimZ * Items * sizeof(T))
  LAUNCHLINT_STEPS(void, Load)
};
template <class T, int BlockDimX, int Items,
          BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int BlockDimY = 1,
          int BlockDimZ = 1, int = 0>
struct BlockStore {
  LAUNCHLINT_COLLECTIVE(BlockStore, T,
                        Algorithm == BLOCK_STORE_TRANSPOSE ||
                                Algorithm == BLOCK_STORE_WARP_TRANSPOSE
                            ? BlockDimX * BlockDimY * BlockDimZ * Items
                            : 0,
                        BlockDimX * BlockDimY * BlockDimZ * Items * sizeof(T))
  LAUNCHLINT_STEPS(void, Store)
};
template <class T, int BlockDimX, int Items, bool Sliced = false,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockExchange {
  LAUNCHLINT_COLLECTIVE(BlockExchange, T,
                        Sliced ? 0 : BlockDimX * BlockDimY * BlockDimZ * Items,
                        BlockDimX * BlockDimY * BlockDimZ * Items * sizeof(T))
  LAUNCHLINT_STEPS(void, StripedToBlocked, BlockedToStriped,
                   WarpStripedToBlocked, BlockedToWarpStriped, ScatterToBlocked,
                   ScatterToStriped, ScatterToStripedGuarded,
                   ScatterToStripedFlagged)
};
template <class Key, int BlockDimX, int Items, class Value = NullType,
          int Bits = 4, bool = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS,
          int Banks = 0, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockRadixSort {
  LAUNCHLINT_COLLECTIVE(BlockRadixSort, Key,
                        BlockDimX * BlockDimY * BlockDimZ * Items,
                        BlockDimX * BlockDimY * BlockDimZ *
                            (Items * (sizeof(Key) + sizeof(Value)) +
                             (2 << Bits)))
  LAUNCHLINT_STEPS(void, Sort, SortDescending, SortBlockedToStriped,
                   SortDescendingBlockedToStriped)
};
template <int BlockDimX, int Bits, bool Descending, bool = true,
          BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int Banks = 0,
          int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockRadixRank {
  enum {
    BINS_TRACKED_PER_THREAD =
        ((1 << Bits) + BlockDimX * BlockDimY * BlockDimZ - 1) /
        (BlockDimX * BlockDimY * BlockDimZ)
  };
  LAUNCHLINT_COLLECTIVE(BlockRadixRank, short,
                        BlockDimX * BlockDimY * BlockDimZ << Bits,
                        BlockDimX * BlockDimY * BlockDimZ * (4 << Bits))
  LAUNCHLINT_STEPS(void, RankKeys)
};
template <class Key> struct BFEDigitExtractor {
  LAUNCHLINT_DEVICE BFEDigitExtractor(unsigned = 0, unsigned = 0);
  LAUNCHLINT_STEPS(unsigned, Digit)
};
template <class Key, int BlockDimX, int Items, class Value = NullType,
          int BlockDimY = 1, int BlockDimZ = 1>
struct BlockMergeSort {
  LAUNCHLINT_COLLECTIVE(BlockMergeSort, Key,
                        BlockDimX * BlockDimY * BlockDimZ * Items,
                        BlockDimX * BlockDimY * BlockDimZ * Items *
                            (sizeof(Key) + sizeof(Value)))
  LAUNCHLINT_STEPS(void, Sort, StableSort)
};
template <class T, int BlockDimX, int Items, int Bins,
          BlockHistogramAlgorithm = BLOCK_HISTO_SORT, int BlockDimY = 1,
          int BlockDimZ = 1, int = 0>
struct BlockHistogram {
  LAUNCHLINT_COLLECTIVE(BlockHistogram, T, 0,
                        BlockDimX * BlockDimY * BlockDimZ *
                                (Items * sizeof(T) + 32) +
                            8 * Bins)
  LAUNCHLINT_STEPS(void, InitHistogram, Histogram, Composite)
};
template <class T, int BlockDimX, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockDiscontinuity {
  LAUNCHLINT_COLLECTIVE(BlockDiscontinuity, T,
                        2 * BlockDimX * BlockDimY * BlockDimZ,
                        2 * BlockDimX * BlockDimY * BlockDimZ * sizeof(T))
  LAUNCHLINT_STEPS(void, FlagHeads, FlagTails, FlagHeadsAndTails)
};
template <class T, int BlockDimX, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockAdjacentDifference {
  LAUNCHLINT_COLLECTIVE(BlockAdjacentDifference, T,
                        2 * BlockDimX * BlockDimY * BlockDimZ,
                        2 * BlockDimX * BlockDimY * BlockDimZ * sizeof(T))
  LAUNCHLINT_STEPS(void, SubtractLeft, SubtractRight, SubtractLeftPartialTile,
                   SubtractRightPartialTile, FlagHeads, FlagTails)
};
template <class T, int BlockDimX, int BlockDimY = 1, int BlockDimZ = 1, int = 0>
struct BlockShuffle {
  LAUNCHLINT_COLLECTIVE(BlockShuffle, T, BlockDimX * BlockDimY * BlockDimZ,
                        BlockDimX * BlockDimY * BlockDimZ * sizeof(T))
  LAUNCHLINT_STEPS(void, Offset, Rotate, Up, Down)
};

template <class T, int Threads, int = 0> struct BlockRakingLayout {
  enum {
    SEGMENT_LENGTH = (Threads + 31) / 32,
    RAKING_THREADS = (Threads + SEGMENT_LENGTH - 1) / SEGMENT_LENGTH,
    UNGUARDED = Threads % RAKING_THREADS == 0
  };
  LAUNCHLINT_COLLECTIVE(BlockRakingLayout, T, Threads, Threads * sizeof(T))
  static LAUNCHLINT_DEVICE T *PlacementPtr(TempStorage &, unsigned),
      *RakingPtr(TempStorage &, unsigned);
};

template <class T, int Threads = 32, int = 0> struct WarpReduce {
  LAUNCHLINT_COLLECTIVE(WarpReduce, T, 0, Threads * sizeof(T))
  LAUNCHLINT_STEPS(T, Sum, Max, Min, Reduce, HeadSegmentedSum, TailSegmentedSum,
                   HeadSegmentedReduce, TailSegmentedReduce)
};
template <class T, int Threads = 32, int = 0> struct WarpScan {
  LAUNCHLINT_COLLECTIVE(WarpScan, T, 0, Threads * sizeof(T))
  LAUNCHLINT_STEPS(void, InclusiveSum, ExclusiveSum, InclusiveScan,
                   ExclusiveScan, Scan)
  LAUNCHLINT_STEPS(T, Broadcast)
};
template <class T, int Items, WarpLoadAlgorithm How = WARP_LOAD_DIRECT,
          int Threads = 32, int = 0>
struct WarpLoad {
  LAUNCHLINT_COLLECTIVE(WarpLoad, T,
                        How == WARP_LOAD_TRANSPOSE ? Threads * Items : 0,
                        Threads * Items * sizeof(T))
  LAUNCHLINT_STEPS(void, Load)
};
template <class T, int Items, WarpStoreAlgorithm How = WARP_STORE_DIRECT,
          int Threads = 32, int = 0>
struct WarpStore {
  LAUNCHLINT_COLLECTIVE(WarpStore, T,
                        How == WARP_STORE_TRANSPOSE ? Threads * Items : 0,
                        Threads * Items * sizeof(T))
  LAUNCHLINT_STEPS(void, Store)
};
template <class Key, int Items, int Threads = 32, class Value = NullType,
          int = 0>
struct WarpMergeSort {
  LAUNCHLINT_COLLECTIVE(WarpMergeSort, Key, Threads *Items,
                        Threads * Items * (sizeof(Key) + sizeof(Value)))
  LAUNCHLINT_STEPS(void, Sort, StableSort)
};

#undef LAUNCHLINT_STEPS
#undef LAUNCHLINT_STEP
#undef LAUNCHLINT_COLLECTIVE

} // namespace cub
