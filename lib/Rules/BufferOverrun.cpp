#include "Rules/Disagreements.h"

using namespace llvm;

namespace launchlint {

/// Whether the buffer has just one byte for each element that the kernel wants.
static bool countsElements(Agreement &Judged, const Disagreement &Found) {
  BoundKernel &K = Judged.K;
  TermPool &Pool = K.Pool;
  const BoundAccess &Faulty = *Found.Shown.Access;
  const Term *Each = Pool.constant(Faulty.Own->Type->Bytes, LongType);
  const Term *Enough = Pool.binary(Op::Mul, Faulty.Size, Each);
  return Faulty.Own->IsElement && Each->Number > 1 &&
         K.find(Faulty,
                Pool.binary(Op::Equal,
                            Pool.binary(Op::Add, Faulty.Offset, Each), Enough),
                *Found.Shown.Under)
             .Found &&
         all_of(K.Accesses, [&](BoundAccess Widened) {
           Widened.Size = Enough;
           return Widened.space() != Faulty.space() ||
                  K.refutes(Widened, Judged.goalOf(Harm::Outside, Widened));
         });
}

std::optional<Draft> checkBufferOverrun(Inspection &I) {
  return I.examine([&](Agreement &Judged) {
    const auto IsOverrun = [&](const Disagreement &Each) {
      const BoundAccess &A = *Each.Shown.Access;
      // What a helper returns when it has no number to give is no size.
      return Each.Kind == Harm::Outside && !A.Own->Shared &&
             !(A.Known && A.Known->Bytes && A.Size->isFalse() &&
               I.C.isFallback(A.Known->Bytes));
    };
    std::optional<Draft> Found = draftHarm(
        I, Judged, IsOverrun, "the kernel will access memory out of bounds");
    SmallVector<const ir::Instruction *> Allocations;
    for (const Disagreement &Each : Judged.faults())
      if (const Buffer *Known = Each.Shown.Access->Known;
          Found && IsOverrun(Each) && Known && !Known->Tensor &&
          countsElements(Judged, Each))
        Allocations.push_back(Known->Code);
    if (Found)
      Found->Repair = allocateElements(Allocations);
    return Found;
  });
}

} // namespace launchlint
