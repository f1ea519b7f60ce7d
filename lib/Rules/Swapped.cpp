#include "Rules/Rule.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

namespace {
enum class Role : uint8_t { Unknown, Grid, Block };
} // namespace

static Role roleOfName(StringRef Spelled) {
  std::string Letters = Spelled.lower();
  llvm::erase_if(Letters, [](char C) { return !llvm::isAlpha(C); });
  // In "threads per block" the first word is what is counted.
  const StringRef Name = StringRef(Letters).split("per").first;
  const auto Has = [&](std::initializer_list<StringRef> Words) {
    return llvm::any_of(Words,
                        [&](StringRef Word) { return Name.contains(Word); });
  };
  if (Name == "nb" ||
      Has({"grid", "blockcount", "numblock", "nblock", "blocknum", "bpg"}) ||
      (Has({"blocks"}) && !Has({"blocksize", "blockshape", "blocksz"})))
    return Role::Grid;
  return Name == "bs" || Name == "nt" || Has({"thread", "block", "tpb"})
             ? Role::Block
             : Role::Unknown;
}

/// Whether the argument, or a variable that only carried its value, has a name
/// for this role.
static bool isNamedAs(Inspection &I, Value Size, StringRef Written,
                      Role Wanted) {
  if (roleOfName(Written) == Wanted)
    return true;
  for (; Size; Size = stepBack(I.C, Size))
    if (Size.Why && Size.Why->Name &&
        Size.Why->Name->Is < ir::Declaration::Role::Enumerator &&
        roleOfName(Size.Why->Name->Name.str()) == Wanted)
      return true;
  return false;
}

static bool isBlockCountOverGrid(Inspection &I) {
  const std::optional<Quotient> Block =
      quotientOf(I.Pool, I.C, I.Launch.Block[0]);
  return Block && I.C.exact(I.Launch.Grid[0]) != 1U &&
         Block->Divisor == I.Pool.widened(I.C(I.Launch.Grid[0]));
}

static bool isOnlyOtherOrderLegal(Inspection &I) {
  const Target &T = I.oldestTarget();
  const Shape Block = I.leastBlock();
  const std::optional<Shape> Grid = I.C.exact(I.Launch.Grid);
  return Grid && productOf(Block) > T.ThreadsPerBlock &&
         productOf(*Grid) <= T.ThreadsPerBlock && (*Grid)[2] <= T.Block[2] &&
         Block[0] <= T.Grid[0] && Block[1] <= T.Grid[1] &&
         Block[2] <= T.Grid[2];
}

static std::optional<Fix> swapBack(Inspection &I) {
  const Trace *Last = I.Launch.Grid[0].Why;
  if (Last && Last->Kind == Step::Passed &&
      roleOfName(Last->Name->Name.str()) != Role::Block)
    return std::nullopt;
  return swapGridAndBlock(I.Site);
}

std::optional<Draft> checkSwapped(Inspection &I) {
  const auto Sizes =
      llvm::to_vector(llvm::concat<const Value>(I.Launch.Block, I.Launch.Grid));
  const bool IsMisnamed = roleOfName(I.Site.Written->GridName) == Role::Block &&
                          roleOfName(I.Site.Written->BlockName) == Role::Grid;
  // Either sign that does not rest on names needs a block that is large or
  // divided.
  const auto IsHarmless = [&] {
    return !IsMisnamed &&
           llvm::none_of(I.Launch.Block,
                         [&](Value Size) { return I.C(Size)->HasSelect; }) &&
           !quotientOf(I.Pool, I.C, I.Launch.Block[0]) &&
           productOf(I.leastBlock()) <= I.oldestTarget().ThreadsPerBlock;
  };
  return I.search(
      Sizes,
      [&]() -> std::optional<Draft> {
        SmallVector<std::string, 3> Signs;
        if (isBlockCountOverGrid(I))
          Signs.emplace_back("the block is a count divided by the grid");
        const bool IsRejected = isOnlyOtherOrderLegal(I);
        if (IsRejected)
          Signs.push_back(llvm::formatv(
              "a block of {0} is over the {1} limit of {2}",
              threadsText(I.leastBlock()), I.oldestTarget().name(),
              I.oldestTarget().ThreadsPerBlock));
        if (isNamedAs(I, I.Launch.Grid[0], I.Site.Written->GridName,
                      Role::Block) &&
            isNamedAs(I, I.Launch.Block[0], I.Site.Written->BlockName,
                      Role::Grid))
          Signs.emplace_back("each is named like the other");
        // With a legal constant, odd names are likelier than a swap.
        const bool NamesSuffice = IsMisnamed && !I.C.exact(I.Launch.Grid) &&
                                  !I.C.exact(I.Launch.Block);
        if ((Signs.size() < 2 && !NamesSuffice) || !I.C.reach({}))
          return std::nullopt;
        Draft Found = I.draft(
            "grid and block are swapped: " + llvm::join(Signs, ", and ") +
                (IsRejected ? "; the kernel will not run"
                            : "; a large input will be rejected"),
            Sizes);
        Found.Repair = swapBack(I);
        return Found;
      },
      IsHarmless);
}

} // namespace launchlint
