#include "Engine/Dispatches.h"
#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;

namespace {
class DispatchFinder {
public:
  explicit DispatchFinder(const ir::Function &Function)
      : Function(Function), Body(*Function.body()), Tests(Body.Blocks.size()) {}
  std::optional<Dispatch> startingAt(uint32_t Index);

private:
  ArrayRef<Instruction> codeOf(uint32_t Index) const {
    const ir::Block &Block = Body.Blocks[Index];
    return ArrayRef(Body.Code).slice(Block.First, Block.End - Block.First);
  }
  const ir::Variable *variableIn(ir::ValueId Id) const;
  bool testReads(uint32_t Index, const ir::Variable *Named) const;
  BitVector reachedFrom(uint32_t Index) const;
  bool collectArms(uint32_t Index, Dispatch &Found);
  bool isTestedIn(const BitVector &Blocks, const ir::Variable *Named) const;

  const ir::Function &Function;
  const ir::Body &Body;
  SmallVector<uint32_t> Arms;
  /// The blocks that hold the tests of the chains so far.
  BitVector Tests;
};
} // namespace

const ir::Variable *DispatchFinder::variableIn(ir::ValueId Id) const {
  while (is_contained({Opcode::Convert, Opcode::Load, Opcode::Prefer},
                      Body.Code[Id].Kind))
    Id = Body.Code[Id].Operands.front();
  const Instruction &Place = Body.Code[Id];
  return Place.is(Opcode::Variable) || Place.is(Opcode::Field) ? Place.Named
                                                               : nullptr;
}

bool DispatchFinder::testReads(uint32_t Index,
                               const ir::Variable *Named) const {
  for (SmallVector<ir::ValueId> Work{Body.Blocks[Index].Test}; !Work.empty();)
    if (const ir::ValueId Id = Work.pop_back_val(); Id != ir::NoValue) {
      if (Body.Code[Id].Named == Named)
        return true;
      append_range(Work, Body.Code[Id].Operands);
    }
  return false;
}

bool DispatchFinder::isTestedIn(const BitVector &Blocks,
                                const ir::Variable *Named) const {
  return Named && any_of(Blocks.set_bits(), [&](unsigned Index) {
           return testReads(Index, Named);
         });
}

/// Without another round of a loop.
BitVector DispatchFinder::reachedFrom(uint32_t Index) const {
  BitVector Reached(Body.Blocks.size());
  Reached.set(Index);
  for (const unsigned From : Reached.set_bits())
    for (const ir::Edge &Way : Body.Blocks[From].Next)
      if (Way.To != ir::NoBlock && Way.To > From)
        Reached.set(Way.To);
  return Reached;
}

bool DispatchFinder::collectArms(uint32_t Index, Dispatch &Found) {
  if (const ir::Block &Block = Body.Blocks[Index];
      Block.Leaves == ir::Exit::Switch) {
    Found = {Index, Block.Next.back().To, Block.Test};
    Tests.set(Index);
    for (const ir::Edge &Way : drop_end(Block.Next)) {
      if (!Way.Labels || Way.To == ir::NoBlock)
        return false;
      Arms.push_back(Way.To);
      Found.Labels.push_back(Way.Labels->first);
    }
    return true;
  }
  while (Index != ir::NoBlock && !Tests.test(Index) &&
         Body.Blocks[Index].Leaves == ir::Exit::Branch) {
    const ir::Block &Block = Body.Blocks[Index];
    const Instruction &Test = Body.Code[Block.Test];
    if (!Test.is(Opcode::Compare) || Test.has(Instruction::Negated) ||
        static_cast<Op>(Test.Variant) != Op::Equal ||
        Block.Next[0].To == ir::NoBlock)
      break;
    ir::ValueId Selector = Test.Operands[0], Label = Test.Operands[1];
    if (!variableIn(Selector))
      std::swap(Selector, Label);
    while (Body.Code[Label].is(Opcode::Convert))
      Label = Body.Code[Label].Operands.front();
    if (!variableIn(Selector) || !Body.Code[Label].is(Opcode::Constant) ||
        (!Arms.empty() && variableIn(Selector) != variableIn(Found.Selector)))
      break;
    Tests.set(Index);
    Arms.push_back(Block.Next[0].To);
    Found.Labels.push_back(Body.Code[Label].Number);
    Found.Selector = Selector;
    Found.From = std::exchange(Index, Block.Next[1].To);
    Found.To = Index;
  }
  return true;
}

std::optional<Dispatch> DispatchFinder::startingAt(uint32_t Index) {
  Dispatch Found{};
  Arms.clear();
  if (!collectArms(Index, Found) || Arms.size() < 2 || Found.To == ir::NoBlock)
    return std::nullopt;
  uint32_t Join = Found.To;
  while (codeOf(Join).empty() && Body.Blocks[Join].Leaves == ir::Exit::Jump &&
         Body.Blocks[Join].Next[0].To > Join &&
         Body.Blocks[Join].Next[0].To != ir::NoBlock)
    Join = Body.Blocks[Join].Next[0].To;
  const BitVector After = reachedFrom(Join);
  BitVector Others = Tests;
  Others.flip();
  SmallPtrSet<const ir::Site *, 8> Sites;
  SmallPtrSet<const ir::Site *, 8> FirstSites;
  bool GoesOnTesting = false;
  for (const uint32_t Arm : Arms) {
    BitVector Own = reachedFrom(Arm);
    GoesOnTesting |= Own.test(Found.From);
    // Code that an arm skips is there for the other values.
    if (!Own.test(Join) && Body.Blocks[Arm].Returns)
      return std::nullopt;
    Others.reset(Own.reset(After));
    const ir::Site *First = nullptr;
    for (const unsigned Block : Own.set_bits())
      for (const Instruction &Step : codeOf(Block))
        if (Step.is(Opcode::Launch)) {
          const ir::Site *Site = &Function.Owner->all<ir::Site>()[Step.Number];
          Sites.insert(Site);
          First = First ? First : Site;
        } else if (Step.is(Opcode::Store) &&
                   isTestedIn(After, variableIn(Step.Operands[0]))) {
          // A flag says whether an arm was taken.
          return std::nullopt;
        }
    if (First && FirstSites.insert(First).second &&
        (!Found.First ||
         std::pair(First->Written->At, First->Written->Ordinal) <
             std::pair(Found.First->Written->At,
                       Found.First->Written->Ordinal)))
      Found.First = First;
  }
  // Beside other launches, a row of plain `if`s adds steps for some values.
  if (FirstSites.size() < 2 ||
      (Sites.size() != Function.Names.Sites.size() &&
       (GoesOnTesting || isTestedIn(Others, variableIn(Found.Selector)))))
    return std::nullopt;
  return Found;
}

std::vector<Dispatch> dispatchesIn(const ir::Function &Function) {
  std::vector<Dispatch> All;
  if (Function.has(ir::Function::HasGaps))
    return All;
  DispatchFinder Finder(Function);
  for (uint32_t Index = 0; Index < Function.body()->Blocks.size(); ++Index)
    if (std::optional<Dispatch> Found = Finder.startingAt(Index))
      All.push_back(std::move(*Found));
  return All;
}

} // namespace launchlint
