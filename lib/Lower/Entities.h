// Makes the module's entry for each file, type, variable, function and launch,
// once.
#ifndef LAUNCHLINT_LOWER_ENTITIES_H
#define LAUNCHLINT_LOWER_ENTITIES_H

#include "Lower/Lower.h"
#include "Syntax/CallScopes.h"
#include "Syntax/CheckMacros.h"
#include "Syntax/KernelTraits.h"
#include "Syntax/Surroundings.h"
#include "Syntax/Unparsed.h"
#include <variant>

namespace launchlint {

class Entities {
public:
  Entities(clang::ASTContext &Context, clang::Preprocessor &Macros,
           LowerOptions Opts);

  Location locationOf(clang::SourceLocation Loc);
  /// The use of the outermost macro, at its first token or at its last.
  Location startOf(clang::SourceLocation Loc) {
    return locationOf(SM.getExpansionLoc(Loc));
  }
  LocationRange rangeOf(clang::SourceRange Range) {
    return {startOf(Range.getBegin()),
            locationOf(SM.getExpansionRange(Range.getEnd()).getEnd())};
  }
  ir::Excerpt excerptOf(const clang::Expr *E);
  /// Empty unless the type is written for this variable alone.
  ir::Excerpt typeExcerptOf(const clang::VarDecl &Variable);
  ir::Excerpt excerptOf(clang::SourceRange Range);

  TypeRef typeFor(clang::QualType Type) { return make(Type); }
  /// With what a virtual call of such an object runs.
  TypeRef objectTypeFor(clang::QualType Type);
  const ir::Variable *variableFor(const clang::ValueDecl &Named);
  /// With its type's name, and for a global whether it may be managed.
  void noteAddressTaken(const clang::ValueDecl &Named);
  /// With its initialiser, if it has one.
  void noteUsedAsGlobal(const clang::VarDecl &Named);
  const ir::Function *functionFor(const clang::FunctionDecl &Declared);
  ir::Site &siteFor(const LaunchSite &Launch);
  unsigned ordinalOf(clang::SourceLocation Loc, clang::SourceLocation Token);

  const Unparsed &gapsOf(const clang::FunctionDecl &Function) {
    return Gaps.try_emplace(&Function, Function).first->second;
  }
  const CallScopes &scopesIn(const clang::FunctionDecl &Function) {
    return Scopes.try_emplace(&Function, Function).first->second;
  }
  std::vector<ir::TextCall> textCallsOf(const clang::FunctionDecl &Function);
  /// Adds a name that a call did not resolve to the module's list.
  llvm::StringRef noteUnresolved(llvm::StringRef Name);

  /// Chooses the functions that the module keeps.
  void lowerDeclarations();

  clang::ASTContext &Context;
  const clang::SourceManager &SM;
  clang::Preprocessor &Macros;
  const LowerOptions Opts;
  ir::Module Module;
  FileScan Scan{Context};
  DevicePass Pass{Context, Opts.PrecompiledFiles};
  llvm::StringMap<clang::FileID> FilesByPath;

  const clang::ParentMap &parentsIn(const clang::FunctionDecl &Function) {
    return Parents.parentsIn(Function);
  }
  /// For a statement that is to go between these two of one block.
  ir::StatementPlace placeAfter(const clang::Stmt &First,
                                const clang::Stmt &Second);

private:
  /// What a body is made from: a function, a variable's first value, or a
  /// launch.
  using Source = std::variant<const clang::FunctionDecl *,
                              const clang::ValueDecl *, const LaunchSite *>;

  ir::Type *make(clang::QualType Type);
  void describeClass(const clang::CXXRecordDecl &Class, ir::Type &Made);
  void listEnumerators(const clang::EnumDecl &Enum, ir::Type &Made);
  void listFields(const clang::RecordDecl &Class, ir::Type &Made);
  uint64_t digestOf(llvm::ArrayRef<clang::TemplateArgument> Arguments);
  void describeGlobal(const clang::VarDecl &Global, ir::Variable &Made);
  const ir::Function *synthetic(Source From, TypeRef Result);
  void giveDefaults(const clang::CXXRecordDecl &Class,
                    const clang::FunctionDecl *Constructor);
  void describeLibraryFunction(const clang::FunctionDecl &Declared,
                               ir::Function &Made);
  void describeOwnFunction(const clang::FunctionDecl &Declared,
                           ir::Function &Made);
  void describeKernel(const clang::FunctionDecl &Kernel, ir::Function &Made);
  void describeBody(const FunctionInfo &Info);
  std::unique_ptr<ir::Body> makeBody(const ir::Function &Defined);

  /// What has been lowered for the instances of one kernel.
  struct ReadInstances {
    llvm::DenseSet<const ir::Function *> Functions;
    /// Those that count against the budget.
    size_t Instructions = 0;
    bool NamesStaticShared = false;
  };
  void lowerWithCallees(const ir::Function &Kernel, ReadInstances &Read);
  bool readsInstance(const clang::FunctionDecl &Kernel);

  const ir::File *fileFor(clang::FileID File);
  const ir::WrittenLaunch &writtenFor(const LaunchSite &Launch);
  ir::StatementPlace statementOf(const LaunchSite &Launch);
  ir::StatementPlace choiceOf(const LaunchSite &Launch, llvm::StringRef Check);
  ir::IncludePlace includePlaceAt(clang::SourceLocation User,
                                  const clang::FunctionDecl &Function);
  void describeStart(const clang::FunctionDecl &Function, ir::Function &Made);

  llvm::DenseSet<const FunctionInfo *> chooseFunctions();
  void lowerKernels();
  void listCheckers();
  void listUnparsedUses(const FunctionInfo &Info,
                        std::set<llvm::StringRef> &Into);

  ParentMaps Parents;
  SourceLines Lines{Context};
  Surroundings Around{Context, Lines};
  KernelReader Kernels{Scan, Pass};
  CheckMacros Checks{Scan, Parents, Lines, Module.Platform, Context, Macros};

  llvm::DenseMap<clang::FileID, const ir::File *> Files;
  llvm::DenseMap<const clang::Type *, ir::Type *> Types;
  llvm::DenseMap<const clang::Decl *, ir::Variable *> Variables;
  llvm::DenseMap<const clang::FunctionDecl *, ir::Function *> Functions;
  llvm::DenseMap<const LaunchSite *, ir::Site *> Sites;
  llvm::DenseMap<clang::SourceLocation, const ir::WrittenLaunch *> Written;
  llvm::DenseMap<const ir::Function *, Source> Sources;
  /// For each place, its launches by where their macros spell them.
  llvm::DenseMap<clang::SourceLocation,
                 std::map<std::vector<clang::SourceLocation>, unsigned>>
      Ordinals;
  /// Header functions that nothing here can run, of which only the calls are
  /// kept.
  llvm::DenseSet<const FunctionInfo *> Dormant;
  llvm::DenseSet<const FunctionInfo *> Described;
  std::map<const clang::Decl *, ReadInstances> InstancesRead;
  std::map<const clang::FunctionDecl *, Unparsed> Gaps;
  std::map<const clang::FunctionDecl *, CallScopes> Scopes;
};

/// Ids must be the same in every process, which llvm::hash_combine's are not.
uint64_t digestOf(llvm::ArrayRef<uint64_t> Parts, llvm::StringRef Text = "");

} // namespace launchlint

#endif
