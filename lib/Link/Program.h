// The whole program, as one file's launches see it. Other files are loaded when
// a question needs them.
#ifndef LAUNCHLINT_LINK_PROGRAM_H
#define LAUNCHLINT_LINK_PROGRAM_H

#include "Link/Catalogue.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include <map>

namespace launchlint {

/// The bodies that a declaration or a name may stand for.
struct Definitions {
  llvm::SmallVector<const ir::Function *, 1> Bodies;
  /// Set if there is none, and a file that could not be analysed may have one.
  Doubt Unsure;
};

/// How a function comes to run another.
struct Caller {
  enum class Way : uint8_t {
    Direct,
    /// Through a method that the callee overrides, or by dispatch to itself.
    Virtual,
    /// It calls an instance that no file defines, or sees the parameters' types
    /// otherwise.
    Alike,
    /// It calls another instance, or its own file's copy of a header's
    /// function. That one is judged on its own.
    Sibling,
    /// It stands in a header, and nothing in its module uses it.
    Unused,
    /// A call of its name did not resolve.
    Unresolved,
    /// Through a pointer that may hold it.
    Pointer,
    /// The callee is a lambda in its body.
    Encloses,
  };
  const ir::Function *Function;
  Way How;
  /// The declaration that it calls; null for a name or a pointer.
  const ir::Function *Callee = nullptr;
};

/// The callers of one function, as far as they have been sought.
struct CallerSearch {
  std::vector<Caller> Found;
  /// Another language or thread calls it.
  bool IsBound = false;
  /// The name that Python calls it by, or "".
  llvm::StringRef BoundAs;
  bool IsAddressTaken = false;
  /// So many files name it that it is a part of the project's interface.
  bool IsWidelyUsed = false;
  /// Set if it has callers that cannot be seen.
  Doubt Unknown;
  /// The files that are still to be read, last first, and those that were.
  std::vector<std::string> Files;
  /// The functions whose users have been added to those files.
  std::set<Subject> Sought;
  llvm::SmallSetVector<const ir::Module *, 4> Read;
};

class Program {
public:
  /// \p DevicePasses are \p Home as the GPU's pass sees it. The first has the
  /// kernels' bodies, if any has. Where no target is named, \p AnyPassSuffices.
  Program(const ir::Module &Home,
          llvm::ArrayRef<const ir::Module *> DevicePasses, bool AnyPassSuffices,
          Catalogue &Files)
      : AnyPassSuffices(AnyPassSuffices), Home(Home),
        DevicePasses(DevicePasses), Files(Files) {}

  /// The one body that a call of it runs, or null.
  const ir::Function *definitionOf(const ir::Function &Declared);
  /// Those of all the instances of its template, or of the nearest files.
  const Definitions &definitionsOf(const ir::Function &Declared);
  using BodyTest = llvm::function_ref<bool(const ir::Function &)>;
  /// For a call of \p From that did not resolve; "Class::name" or a name. A
  /// hundred files may define it, so the search ends at a body that \p
  /// IsEnough.
  /// \p First is read before the files that are as near.
  Definitions definitionsOf(llvm::StringRef Name, const ir::Module &From,
                            BodyTest IsEnough, llvm::StringRef First = "");
  /// The bodies of the methods that override it.
  llvm::ArrayRef<const ir::Function *> overridersOf(const ir::Function &Method);
  /// The module's own functions with this identifier.
  llvm::ArrayRef<const ir::Function *> named(llvm::StringRef Name,
                                             const ir::Module &In);

  /// The same object for each declaration of a kernel.
  const ir::Function &canonical(const ir::Function &Kernel);
  /// The declaration with the kernel's body, as the GPU sees it.
  const ir::Function &kernelOf(const ir::Function &Kernel);
  /// The least bound that any pass of the GPU declares.
  std::optional<ir::Declared<uint64_t>> boundOf(const ir::Function &Kernel);

  /// The declaration with its initialiser, if it keeps that value for the whole
  /// run; or null. Reads other files only if \p Thoroughly.
  const ir::Variable *constantOf(const ir::Variable &Global, bool Thoroughly);
  /// The functions in any file that may write it.
  std::vector<const ir::Function *> writersOf(const ir::Variable &Global);
  /// Whether a function that registers host memory may pass it on.
  bool mayBeRegistered(const ir::Variable &Global);

  /// Calls \p Action for each until that returns true, and says whether it did.
  /// Files are read a few at a time, so that one caller can settle a question.
  bool anyCaller(const ir::Function &Callee,
                 llvm::function_ref<bool(const Caller &)> Action);
  /// With all the files read.
  const CallerSearch &allCallersOf(const ir::Function &Callee);
  /// As far as they have been sought.
  const CallerSearch &knownCallersOf(const ir::Function &Callee) {
    return searchFor(Callee);
  }
  /// The modules of the files whose text has this name.
  std::vector<const ir::Module *> usersOf(llvm::StringRef Name,
                                          llvm::StringRef Definer = "");

  const bool AnyPassSuffices;
  const ir::Module &Home;
  const llvm::ArrayRef<const ir::Module *> DevicePasses;
  Catalogue &Files;

private:
  /// A module's functions by their identifiers.
  struct Index {
    llvm::StringMap<llvm::SmallVector<const ir::Function *, 1>> Defined;
    /// Those that call something of this identifier, resolved or not.
    llvm::StringMap<llvm::SmallSetVector<const ir::Function *, 2>> Users;
    llvm::DenseMap<uint64_t, const ir::Function *> Kernels;
  };

  const Index &indexOf(const ir::Module &In);
  Definitions findNearest(const Subject &Sought, const ir::Module &From,
                          BodyTest Matches, BodyTest IsEnough = nullptr,
                          llvm::StringRef First = "");
  const ir::Function *inPass(const ir::Function &Kernel,
                             const ir::Module &Pass);
  std::vector<const ir::Variable *> declarationsOf(const ir::Variable &Global);
  CallerSearch &searchFor(const ir::Function &Callee);
  void readMore(const ir::Function &Callee, CallerSearch &Search, size_t Count);
  void addCallersIn(const ir::Module &In, const ir::Function &Callee,
                    CallerSearch &Search);
  void seekUsersOf(const ir::Function &Named, CallerSearch &Search);
  void seeThrough(const ir::Function &Wrapper, CallerSearch &Search);
  void addPointerCalls(const ir::Module &Taker, const ir::Function &Callee,
                       CallerSearch &Search);
  std::optional<Caller::Way> wayTo(const ir::Function &Callee,
                                   const ir::Function &Declared);

  std::map<const ir::Module *, Index> Indices;
  std::map<const ir::Function *, Definitions> ByDeclaration;
  std::map<const ir::Function *, llvm::SmallVector<const ir::Function *, 2>>
      Overriders;
  llvm::DenseMap<const void *, const ir::Function *> Canonical, Kernels;
  std::map<const ir::Function *, CallerSearch> Searches;
};

/// Whether the two may be one function, or instances of one template.
bool mayBeSame(const ir::Function &A, const ir::Function &B);
/// Whether they are also the same instance.
inline bool isSame(const ir::Function &A, const ir::Function &B) {
  return A.Instance == B.Instance && mayBeSame(A, B);
}
/// Whether \p Method is \p Base, or overrides it.
bool standsFor(const ir::Function &Method, const ir::Function &Base);
/// Whether the function's qualified name ends in \p Name, such as
/// "Class::method".
bool mayBeNamed(const ir::Function &Function, llvm::StringRef Name);
/// "name" for "Class::name".
inline llvm::StringRef unqualified(llvm::StringRef Name) {
  return Name.substr(Name.rfind(':') + 1);
}

} // namespace launchlint

#endif
