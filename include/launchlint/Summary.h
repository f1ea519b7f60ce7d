// What one file tells the others: who calls whom, who reads the launch error,
// which kernels are opted in to more shared memory, and what values pass
// between them. Plain data, so that it can be cached and combined without any
// AST.
#ifndef LAUNCHLINT_SUMMARY_H
#define LAUNCHLINT_SUMMARY_H

#include "launchlint/Values.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace launchlint {

enum class Verdict : uint8_t { Fine, Undecided, Fault };

/// Why a question about a launch is undecided.
struct Doubt {
  enum class Cause : uint8_t {
    Unparsed,
    /// A definition, or a caller, is in no file that was read.
    Elsewhere,
    /// A template has no instance.
    Template,
    Budget,
    Unmodelled,
    /// The preprocessor left the launch out.
    Inactive,
    /// Its file could not be read as CUDA.
    Unreadable,
  };
  Cause Kind = Cause::Unmodelled;
  /// Empty if there is no doubt.
  std::string Reason;

  explicit operator bool() const { return !Reason.empty(); }
};

/// The paths on which an error is still unread when a function returns. Each
/// lists the keys of the functions that it calls without seeing their bodies.
/// Other keys stand for calls that did not resolve or go through a pointer, and
/// for doubts.
using UnreadPaths = std::vector<std::vector<std::string>>;

struct CallSummary {
  std::string Callee;
  /// For an error that the callee leaves behind. Empty if it is always read.
  UnreadPaths Unread;
};

struct FunctionSummary {
  /// "ns::name/parameter count:signature", with "file#" before it for a local
  /// function. A key with no signature stands for every such overload.
  std::string Key;
  /// The file that holds the definition.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::vector<std::string> Overrides;
  /// A caller in this file was analysed together with the function's body.
  bool CalledHere = false;
  /// A library that was not read calls it.
  bool HasUnknownCallers = false;
  /// Whether Entry and Calls were worked out.
  bool Analysed = false;
  /// For an error that is already waiting when the function is called.
  UnreadPaths Entry;
  std::vector<CallSummary> Calls;
  /// It, or a function that it calls, makes a device guard or chooses the
  /// device.
  bool SetsDevice = false;
};

/// A function whose address is taken.
struct AddressUse {
  std::string Function;
  /// The key of the calls through a pointer that may reach it; empty if it is
  /// bound to another language, which checks nothing.
  std::string Pointer;
};

struct FileSummary {
  std::string File;
  std::vector<FunctionSummary> Functions;
  /// Unqualified names that code which did not parse uses other than by a call.
  std::vector<std::string> UnparsedCalls;
  /// Keys of the kernels whose shared-memory limit this file may raise.
  std::vector<std::string> OptIns;
  std::vector<AddressUse> AddressUses;
  /// Both only with Options::ExportValues.
  ValueSummary Values;
  ValueNeeds Needs;
};

/// A function that returns with a launch's error unread.
struct Escape {
  /// Empty if its callers do not matter.
  std::string Function;
  UnreadPaths Unread;
};

/// What makes a finding latent: callers or other files can still withdraw it.
struct LatentCondition {
  /// If not empty, the finding stands only if one of these reaches a caller
  /// that does not check.
  std::vector<Escape> Escapes;
  /// If not empty, the finding stands only if no other file opts this kernel
  /// in.
  std::string OptInKernel;
  /// If not empty, the finding stands only if some way to this function sets no
  /// device.
  std::string GuardedFunction = {};
};
using Proviso = LatentCondition;

/// The identifier in a key: "name" for "file#ns::name/2". For a constructor or
/// an operator, the name of its class.
llvm::StringRef identifierOf(llvm::StringRef Key);
/// The qualified name in a key: "ns::name".
llvm::StringRef qualifiedNameOf(llvm::StringRef Key);

/// How many leading folders two paths share; most for the same file.
size_t closeness(llvm::StringRef A, llvm::StringRef B);

/// Decides latent conditions from any number of summaries, which must outlive
/// it.
class CallGraph {
public:
  /// Says whether the user vouches that a function's callers check.
  using Vouched = std::function<bool(const FunctionSummary &)>;

  /// Gives the words in the project's definitions of a macro, if it has any.
  using MacroWords =
      std::function<std::optional<std::vector<std::string>>(llvm::StringRef)>;

  /// Gives a doubt if a file that could not be analysed uses, or defines, a
  /// name.
  using Unanalysed =
      std::function<Doubt(llvm::StringRef Name, bool AsDefinition)>;

  explicit CallGraph(llvm::ArrayRef<const FileSummary *> Files,
                     Vouched CallersCheck = nullptr,
                     MacroWords WordsOf = nullptr,
                     Unanalysed DoubtAbout = nullptr);

  /// Whether a finding made in the translation unit of \p File stands.
  bool stands(const LatentCondition &Unless, llvm::StringRef File);

  /// Undecided if the finding stands only where every doubt goes against the
  /// code. \p Why is then set.
  Verdict judge(const LatentCondition &Unless, llvm::StringRef File,
                Doubt &Why);

  /// The caller that leaves the error of a standing finding unread, or null if
  /// the launching function has no callers elsewhere.
  const FunctionSummary *forgetfulCaller() const { return Forgetful; }

  /// The identifiers whose users `stands` has looked up, each with the file
  /// that defines it ("" for a kernel that is opted in). A verdict is final
  /// once the graph has every file that mentions one, and each definition
  /// sought.
  const std::set<std::pair<std::string, std::string>> &namesConsulted() const {
    return Consulted;
  }

  /// A function or a kernel whose users a verdict rests on.
  struct Subject {
    std::string Identifier;
    /// As in `namesConsulted`.
    std::string Definer;
    /// A user must know one of these classes or namespaces, if there are any.
    std::set<std::string> Scopes;

    bool operator<(const Subject &Other) const {
      return std::tie(Identifier, Definer, Scopes) <
             std::tie(Other.Identifier, Other.Definer, Other.Scopes);
    }
  };
  /// Those of `namesConsulted` for which another user could change a verdict.
  /// One chain of callers that do not check is enough for a finding.
  const std::set<Subject> &usersSought() const { return Subjects; }

  /// The files of the chains of callers by which findings stand.
  const std::set<std::string> &filesOfChains() const { return ChainFiles; }

  /// For a key and the file that calls it: the closeness of the nearest
  /// definition in the graph, if there is one.
  using Sought =
      std::map<std::pair<std::string, std::string>, std::optional<size_t>>;
  const Sought &definitionsSought() const { return Lookups; }

  /// The keys of the functions that `stands` has found to read the error.
  const std::set<std::string> &checkFunctionsUsed() const { return Checkers; }

private:
  struct Definition {
    const FileSummary *File;
    const FunctionSummary *Function;
  };
  struct Call {
    Definition Caller;
    const CallSummary *Summary;
  };

  struct Answer {
    bool Reads = false;
    /// If set, it only may.
    Doubt Unsure;
  };

  std::vector<Definition> definitionsOf(llvm::StringRef Key) const;
  const std::vector<Definition> &resolve(llvm::StringRef Key,
                                         llvm::StringRef From);
  bool checks(llvm::StringRef Key, llvm::StringRef From, unsigned Depth);
  Answer answerFor(llvm::StringRef Key, llvm::StringRef From, unsigned Depth);
  Answer checkByPaths(const UnreadPaths &Paths, llvm::StringRef From,
                      unsigned Depth);
  Answer checkByBody(const Definition &D, unsigned Depth);
  Answer checkByName(llvm::StringRef Key, llvm::StringRef From, unsigned Depth);
  Answer checkByPointer(llvm::StringRef Key, unsigned Depth);
  bool staysUnread(const UnreadPaths &Paths, llvm::StringRef From,
                   unsigned Depth);
  void seekUsersOf(Definition Callee);
  void seekUsersOf(llvm::StringRef Identifier);
  bool escapes(Definition Start);
  bool hasUnguardedCaller(Definition Start);
  bool isOutermost(Definition Callee, std::vector<Definition> &Forgetting);
  std::vector<Call> callsOf(Definition Callee, bool &IsBound);

  Vouched CallersCheck;
  MacroWords WordsOf;
  Unanalysed DoubtAbout;
  // All by the identifiers in their keys.
  llvm::StringMap<std::vector<Definition>> Definitions;
  llvm::StringMap<std::vector<Definition>> Overriders;
  llvm::StringMap<std::vector<Call>> Calls;
  llvm::StringMap<std::vector<const FileSummary *>> OptIns;
  std::vector<std::pair<const FileSummary *, const AddressUse *>> AddressUses;
  llvm::StringSet<> UnparsedCalls;
  /// By key and calling file.
  llvm::StringMap<std::vector<Definition>> Resolved;

  /// Whether doubts go against the code. The two modes remember apart.
  bool IsStrict = false;
  Doubt LastDoubt;
  std::array<llvm::StringMap<Answer>, 2> CheckVerdicts;
  /// The functions whose unread errors are known to be read further up.
  std::array<std::set<const FunctionSummary *>, 2> Contained;
  std::set<std::pair<std::string, std::string>> Consulted;
  std::set<Subject> Subjects;
  Sought Lookups;
  std::set<std::string> Checkers, ChainFiles;
  const FunctionSummary *Forgetful = nullptr;
};

} // namespace launchlint

#endif
