// Everything that is known at one point of a run.
//
// Paths that meet are joined exactly: a value that differs becomes a select on
// the condition that tells the paths apart. So one state stands for all of
// them, and values that belong together stay together.
#ifndef LAUNCHLINT_ENGINE_STATE_H
#define LAUNCHLINT_ENGINE_STATE_H

#include "Symbolic/Path.h"
#include "Engine/Trace.h"
#include "clang/AST/Type.h"
#include <vector>

namespace clang {
class ValueDecl;
} // namespace clang

namespace launchlint {

enum class Storage : uint8_t {
  Local,
  Global,
  Temporary,
  /// From malloc or new.
  Heap,
  /// What an unknown pointer points to.
  Pointee,
  /// A kernel's limit of dynamic shared memory; NoOptIn until it is set.
  SharedLimit,
  /// Whether a conditional temporary was made, or memory was registered.
  Flag,
  // The rest are parts of their parent.
  Field,
  Element,
  /// The elements of a std::vector.
  Buffer,
};

constexpr int64_t NoOptIn = -1;

/// A place in memory. Equal regions are the same object.
struct Region {
  Storage Kind;
  const Region *Parent;
  /// A declaration, an expression, or the term of an index or a pointer.
  const void *Key;
  clang::QualType Type;
  /// The call that owns it, or 0.
  unsigned Frame;
  unsigned Id;
  /// Code that we do not follow may hold its address.
  mutable bool Escaped = false;

  const Region *root() const { return Parent ? Parent->root() : this; }
  const clang::ValueDecl *declaration() const {
    return Kind == Storage::Local || Kind == Storage::Global ||
                   Kind == Storage::Field
               ? static_cast<const clang::ValueDecl *>(Key)
               : nullptr;
  }
  /// The index of an element, or the pointer of a pointee.
  const Term *term() const { return static_cast<const Term *>(Key); }
};

struct Binding {
  const Region *Root;
  Value Content;
};

/// The error of one launch, on its way to being read.
struct PendingError {
  /// Its index among the run's error sources.
  unsigned Source;
  /// When nothing has used it yet.
  const Term *Unread;
  /// When cudaGetLastError would still return it.
  const Term *Latched;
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
