// Which memory the values of a body may lead to, whatever path is taken.
#ifndef LAUNCHLINT_ENGINE_REACH_H
#define LAUNCHLINT_ENGINE_REACH_H

#include "IR/Module.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace launchlint {

/// Some memory, by the way to it.
struct Reach {
  /// A variable, the object, or the instruction that made it; null if the value
  /// is no address.
  const void *Root = nullptr;
  /// The first field on the way, if there is one.
  const void *Field = nullptr;
  /// How many pointers were followed.
  unsigned Depth = 0;

  /// What the operand with this index leads to in the function that is called.
  static Reach ofOperand(const ir::Function &Callee, size_t Index);
  Reach behind() const { return {Root, Field, Depth + 1}; }
  bool overlaps(const Reach &Other) const {
    return Root == Other.Root && Depth == Other.Depth &&
           (!Field || !Other.Field || Field == Other.Field);
  }
};

class ReachSet {
public:
  /// Says whether it is new.
  bool insert(const Reach &Added);
  bool overlaps(const Reach &Other) const;

private:
  llvm::DenseMap<const void *, llvm::SmallVector<Reach, 2>> ByRoot;
};

/// An instruction that may change some memory, or make another way to it.
struct Touch {
  Reach Place;
  ir::ValueId By;
  /// The index of the operand that leads there.
  size_t Operand = 0;
  /// The other way, if it makes one.
  Reach Alias;
};

class Reaches {
public:
  explicit Reaches(const ir::Body &Code);

  const Reach &operator[](ir::ValueId Id) const { return OfValues[Id]; }
  llvm::SmallVector<Touch> touchesOf(const Reach &Place) const;
  /// The instructions whose values depend on what \p Sources hold, or on the
  /// \p Statuses. Those of other calls count as good whatever went in.
  llvm::BitVector dependentsOf(ReachSet Sources,
                               const llvm::BitVector *Statuses = nullptr) const;

private:
  Reach reachOf(const ir::Instruction &Step) const;
  void addTouchesOf(ir::ValueId Id);
  void addTouchesOfCall(ir::ValueId Id);

  const ir::Body &Code;
  std::vector<Reach> OfValues;
  llvm::DenseMap<const void *, std::vector<Touch>> Touches;
};

} // namespace launchlint

#endif
