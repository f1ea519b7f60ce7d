// What all runs for one file's launches share.
#ifndef LAUNCHLINT_ENGINE_ENVIRONMENT_H
#define LAUNCHLINT_ENGINE_ENVIRONMENT_H

#include "Engine/Dispatches.h"
#include "Engine/Flows.h"
#include "Engine/Library.h"
#include "launchlint/Analysis.h"

namespace launchlint {

/// Code that runs while an error waits, and that may read it.
struct PossibleCheck {
  /// One of these four is set.
  const ir::Function *Callee = nullptr;
  /// A call that did not resolve.
  llvm::StringRef Name;
  /// A call through a pointer to a function whose type has this Id.
  uint64_t Pointer = 0;
  Doubt Unsure;

  /// Where the name or the pointer is called.
  const ir::Module *From = nullptr;
  ir::CallForm Form = ir::CallForm::Plain;
  /// The call may run a method that overrides Callee.
  bool IsVirtual = false;

  bool operator<(const PossibleCheck &Other) const {
    return std::tie(Callee, Name, Pointer, Unsure, From, Form, IsVirtual) <
           std::tie(Other.Callee, Other.Name, Other.Pointer, Other.Unsure,
                    Other.From, Other.Form, Other.IsVirtual);
  }
};

/// The paths on which an error is still unread when a function returns, each
/// with the possible checks on it.
using UnreadPaths = std::vector<std::vector<const PossibleCheck *>>;

class Environment {
public:
  Environment(Program &Linked, const Options &Opts, TermPool &Pool,
              Library &Models)
      : Linked(Linked), Opts(Opts), Pool(Pool), Models(Models) {}

  const PossibleCheck *intern(PossibleCheck Like) {
    return &*Checks.insert(std::move(Like)).first;
  }
  bool isVouchedCheck(llvm::StringRef QualifiedName) const {
    return Opts.IsCheckFunction && Opts.IsCheckFunction(QualifiedName);
  }
  /// The provenance of what a function or a variable in another file gives.
  Provenance definedElsewhere(const ir::Declaration &Named);
  /// What a loss of that provenance speaks of.
  llvm::ArrayRef<const ir::Declaration *> declarationsIn(const Loss &Why) {
    return Unseen[Why.Detail].getArrayRef();
  }

  Program &Linked;
  const Options &Opts;
  TermPool &Pool;
  Library &Models;

  /// Runs leave a file only for what matters to a launch: these are the keys of
  /// the functions and globals that have been found to.
  llvm::DenseSet<const void *> Wanted;
  /// Those of the functions that lead to a write of such a global, or to a
  /// capture.
  llvm::DenseSet<const void *> Setters;
  Flows Unrun{Linked};
  llvm::DenseMap<const ir::Function *, std::vector<Dispatch>> Dispatches;
  /// The global that each of these unknowns is the first value of.
  llvm::DenseMap<const Term *, const ir::Variable *> GlobalOf;
  /// For each kernel as written: the terms that runs of witnesses have made.
  std::map<Location, uint64_t> WitnessWork;
  /// By a constexpr function and its arguments.
  std::map<std::vector<const void *>, const Term *> ConstantResults;
  /// The inputs that a trial has read, each with what is wrong with the value
  /// that it was given, or "".
  std::map<std::string, std::string> TrialInputs;

private:
  std::set<PossibleCheck> Checks;
  llvm::StringMap<llvm::SmallSetVector<const ir::Declaration *, 1>> Unseen;
};

/// Why \p What, such as "block.x", is undecided if it comes from this loss.
Doubt doubtOf(const Loss &Why, const llvm::Twine &What);

} // namespace launchlint

#endif
