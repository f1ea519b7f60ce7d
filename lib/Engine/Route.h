// The functions through which a caller reaches the launches that are being
// judged. One of them is entered only if the call tells something new.
#ifndef LAUNCHLINT_ENGINE_ROUTE_H
#define LAUNCHLINT_ENGINE_ROUTE_H

#include "Engine/Run.h"

namespace launchlint {

/// What a run of a function on unknown inputs made of them.
struct Interest {
  const Term *This = nullptr;
  std::vector<const Term *> Parameters;
  /// The parameters, globals and parts of them that reach a launch or steer the
  /// way to one.
  Inputs Symbols;

  /// What of a call gives the symbol; nothing for a global.
  std::optional<Inlet> inletOf(const Term *Symbol) const;
};

class Route {
public:
  struct Leg {
    /// Null for a lambda. It must outlive the route.
    const Interest *Inputs = nullptr;
    /// Even by a call that tells nothing new.
    bool IsAlwaysEntered = true;
    bool IsSliced = false;
  };

  /// Set if it is followed for the errors that it leaves. Says whether a call
  /// of this function may read them.
  std::function<bool(const ir::Function &, bool IsVirtual)> MayRead;

  /// Its slices take nothing for data, as all the callers are known.
  bool IsExact = false;

  void add(const ir::Function &Body, Leg How);
  /// A lambda is run as a part of the function around it.
  void addLambdasAround(const ir::Function &Caller);
  bool has(const ir::Function &Body) const { return Legs.contains(&Body); }
  Leg legOf(const ir::Function &Body) const { return Legs.lookup(&Body); }
  /// False if its definition is surely none of them.
  bool mayLeadTo(const ir::Function &Declared) const {
    return ByName.contains(Declared.Name);
  }
  llvm::SmallVector<const ir::Function *>
  overridersOf(const ir::Function &Method) const;

private:
  llvm::DenseMap<const ir::Function *, Leg> Legs;
  llvm::StringMap<llvm::SmallVector<const ir::Function *>> ByName;
};

/// Whether \p Body is on the route, and the call only hands it unknowns of
/// which nothing is known, so that its own run stands for this one. If so, that
/// is recorded, and it may leave an error.
bool passesOn(Interpreter &I, const ir::Function &Body, const Invocation &Call);

/// The unknown that this one is a part of, at any depth; or else itself.
inline const Term *wholeOf(const Term *Symbol) {
  while (Symbol->Operands[0] && Symbol->Operands[0]->is(Op::Symbol))
    Symbol = Symbol->Operands[0];
  return Symbol;
}

/// The keys of the fields by which it is such a part, the innermost first.
llvm::SmallVector<const void *, 2> fieldKeysOf(const Term *Symbol);

/// Calls \p Action for each unknown in \p T, and for what that was read from or
/// computed from. It looks no further where \p Action returns false.
void forEachOrigin(llvm::ArrayRef<const Term *> Terms,
                   llvm::function_ref<bool(const Term *)> Action,
                   bool WithTests = true);

} // namespace launchlint

#endif
