// Everything that is known at one point of a run.
//
// Paths that meet are joined exactly: a value that differs becomes a select on
// the condition that tells the paths apart. So one state stands for all of
// them, and values that belong together stay together.
#ifndef LAUNCHLINT_ENGINE_STATE_H
#define LAUNCHLINT_ENGINE_STATE_H

#include "Engine/Trace.h"
#include "IR/Module.h"
#include "Symbolic/Path.h"
#include <vector>

namespace launchlint {

enum class Storage : uint8_t {
  Local,
  Global,
  Temporary,
  Heap,
  /// What an unknown pointer points to.
  Pointee,
  Ghost,
  // The rest are parts of their parent.
  Field,
  Element,
  Hidden,
};

/// A kind of variable that the program does not have and the analysis keeps,
/// such as whether some memory is registered with the GPU.
struct Ghost {
  IntType Type;
  int64_t Initial;
};

/// A part of a library's object that has no declaration, such as its elements.
struct HiddenPart {
  /// How a message calls it if it is memory that only the host can read, or "".
  llvm::StringRef HostMemory;
  /// What a message adds to the object's name for it.
  llvm::StringRef Suffix = "";
};

/// A place in memory. Equal regions are the same object.
struct Region {
  Storage Kind;
  const Region *Parent = nullptr;
  TypeRef Type;
  /// The depth of the call that owns it, or 0.
  unsigned Frame = 0;
  unsigned Id = 0;

  // At most one of these is set.
  /// Of a local, a global or a field.
  const ir::Variable *Decl = nullptr;
  /// Of an element.
  const Term *Index = nullptr;
  /// Of a pointee.
  const Term *Pointer = nullptr;
  /// Of memory on the heap.
  const ir::Instruction *Allocation = nullptr;
  const Ghost *Kept = nullptr;
  const HiddenPart *Part = nullptr;
  /// Of a string literal.
  const Term *Text = nullptr;

  /// Code that we do not follow may hold its address.
  mutable bool Escaped = false;

  const Region *root() const { return Parent ? Parent->root() : this; }
  /// What its parent's value lists it under.
  const void *memberKey() const {
    assert(Parent && "a root is no member");
    if (Kind == Storage::Field)
      return Decl->key();
    return Kind == Storage::Element ? static_cast<const void *>(Index) : Part;
  }
};

/// Whether the object may become another without a copy, and so outlive its
/// name.
inline bool mayLiveOn(const Region &Object) {
  return Object.Kind == Storage::Temporary ||
         (Object.Decl && Object.Decl->has(ir::Variable::Returned));
}

inline const void *memberKeyOf(const ir::Variable *Field) {
  return Field->key();
}

// Terms hold declarations and places without knowing what they are.

inline const Term *functionTerm(TermPool &Pool, const ir::Function *Function) {
  return Pool.function(Function);
}
/// The function that \p T is, or null.
inline const ir::Function *functionOf(const Term *T) {
  return T->is(Op::Function) ? static_cast<const ir::Function *>(T->Callable)
                             : nullptr;
}
/// The class of the lambda that \p T is, or null.
inline const ir::Type *closureOf(const Term *T) {
  return T->is(Op::Aggregate) ? static_cast<const ir::Type *>(T->Callable)
                              : nullptr;
}
inline void moveTo(TermPool &Pool, const ir::Instruction *Code) {
  Pool.moveTo(Code);
}
inline Location locationOf(const Loss &Why) {
  const auto *Code = static_cast<const ir::Instruction *>(Why.At);
  return Code ? Code->At : Location();
}

struct Binding {
  const Region *Root;
  Value Content;
};

/// The error of one launch, on its way to being read.
struct PendingError {
  /// Its index among the run's error sources.
  unsigned Source;
  /// The condition under which nothing has used it yet.
  const Term *Unread;
  /// The condition under which it is still the thread's last error.
  const Term *Latched;
  /// The launch is made even if every call before it succeeds. A path on which
  /// one fails then has no say in what becomes of the error.
  bool IsOrdinary = false;
};

struct State {
  const Path *Taken = nullptr;
  /// Sorted by region. A region with no entry has its initial value.
  std::vector<Binding> Store;
  /// Sorted by source.
  std::vector<PendingError> Errors;
};

} // namespace launchlint

#endif
