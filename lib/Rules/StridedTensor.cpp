#include "Fix/Guards.h"
#include "Rules/Disagreements.h"
#include "Rules/Sizes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

/// Whether the access moves along an axis of the tensor with no stride to go
/// by.
static bool needsOtherStrides(Inspection &I, BoundKernel &K,
                              const BoundAccess &A, const Term *Tensor) {
  const auto Asked = I.Launch.Log->Tensors.WithStrides.find(Tensor);
  if (Asked == I.Launch.Log->Tensors.WithStrides.end())
    return true;
  const auto &[Shape, Given] = Asked->second;
  const ArrayRef<const Term *> Axes = K.relations().axesOf(Shape);
  Scenario *Kind = K.Choices->kind();
  if (Given.empty() || Axes.empty() || !Kind || !A.Size)
    return false;
  const auto Count = static_cast<int64_t>(Axes.size());
  int64_t Outermost = Count;
  for (const int64_t Axis : Given)
    Outermost = std::min(Outermost, Axis < 0 ? Axis + Count : Axis);
  // All that lies past the first slice of the outer axes is reached along them.
  const Term *Slices = I.Pool.constant(1, LongType);
  for (const Term *Extent : Axes.take_front(std::max<int64_t>(Outermost, 0)))
    Slices = I.Pool.binary(Op::Mul, Slices, K.related(Extent));
  return !Slices->isConstant() && Outermost < Count - 1 &&
         K.find(A,
                I.Pool.binary(Op::Equal, A.Offset,
                              I.Pool.binary(Op::Div, A.Size, Slices)),
                *Kind)
             .Found &&
         Kind->numberOf(Slices) > 1;
}

/// Whether guards leave the tensor one axis, with no gaps along it.
static bool hasUnitStride(Inspection &I, const Term *Tensor) {
  const TensorShape Shape = I.Launch.Log->Tensors.Of.lookup(Tensor);
  return Shape.Rank && I.C.exact(Value{Shape.Rank}) == 1U &&
         any_of(make_second_range(Shape.Strides), [&](const Term *Stride) {
           return I.C.exact(Value{Stride}) == 1U;
         });
}

/// The tests of contiguity that may fail on the way here, though the kernel
/// needs them to hold.
static SmallVector<const Term *> doubtfulTests(Inspection &I, BoundKernel &K,
                                               const BoundAccess &A) {
  SmallVector<const Term *> Tests;
  const Term *IsDense = I.C(A.Known->IsDense);
  forEachSymbol(IsDense, [&](const Term *Test) {
    if (const Term *Tensor =
            Test->Members.empty() ? nullptr : Test->Members[0].Content.T;
        Tensor && Test->Name.ends_with(".is_contiguous()") &&
        isCallersTensor(Tensor) && !wordsFor(Test).empty() &&
        !hasUnitStride(I, Tensor))
      Tests.push_back(Test);
  });
  erase_if(Tests, [&](const Term *Test) {
    Query IsView;
    IsView.Required = {I.Pool.negate(IsDense), I.Pool.negate(Test)};
    // An optional tensor is tested only if it is there.
    for (const Term *Condition : A.Conditions)
      if (Condition->Sources == Input &&
          all_of(freeInputsOf(Condition),
                 [](const Term *Each) { return Each->Type == BoolType; }))
        IsView.Required.push_back(Condition);
    return !needsOtherStrides(I, K, A, Test->Members[0].Content.T) ||
           !I.C.reach(Value{Test}, IsView);
  });
  return Tests;
}

static std::optional<Draft> judge(Inspection &I, BoundKernel &K) {
  SmallPtrSet<const Buffer *, 8> Seen;
  SmallVector<std::string> Tests, Names;
  std::vector<Remark> Notes;
  bool AreAtHand = true;
  for (const BoundAccess &A : K.Accesses) {
    if (!A.Known || !A.Known->Tensor || !mayRun(K, A) ||
        !A.Offset->has(Thread | Lost) || !Seen.insert(A.Known).second)
      continue;
    for (const Term *Test : doubtfulTests(I, K, A))
      if (!is_contained(Tests, Test->Name)) {
        Tests.push_back(Test->Name.str());
        AreAtHand &= isAtHand(I, Test);
        Names.push_back("'" + Test->Name.rsplit('.').first.str() + "'");
        Notes.push_back(
            A.Own->note("the kernel indexes " + Names.back() + " here"));
      }
  }
  if (Tests.empty() || !I.C.reach({}))
    return std::nullopt;
  Draft Found =
      I.draft(formatv("'{0}' indexes {1} as dense, and nothing makes or checks "
                      "that so; for "
                      "a view the kernel will access the wrong elements",
                      I.kernel()->DisplayName, join(Names, ", ")),
              {});
  append_range(Found.Notes, Notes);
  Found.Group = I.groupFor(join(Names, ", "));
  if (AreAtHand)
    Found.Repair = assertContracts(I.Site, Tests);
  return Found;
}

std::optional<Draft> checkStridedTensor(Inspection &I) {
  if (none_of(make_second_range(I.Launch.Log->Buffers),
              std::mem_fn(&Buffer::Tensor)))
    return std::nullopt;
  return I.examine([&](Agreement &Judged) { return judge(I, Judged.K); });
}

} // namespace launchlint
