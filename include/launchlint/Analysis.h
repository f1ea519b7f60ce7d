// The entry point of the core library. It reads no files and prints nothing.
#ifndef LAUNCHLINT_ANALYSIS_H
#define LAUNCHLINT_ANALYSIS_H

#include "launchlint/Finding.h"
#include "launchlint/Resources.h"
#include "launchlint/Summary.h"
#include "launchlint/Target.h"
#include "llvm/ADT/StringSet.h"
#include <functional>

namespace clang {
class ASTContext;
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace launchlint {

/// How far from a launch its error check may stand.
enum class CheckScope : uint8_t { Statement, Function, Callers };

/// Which of the limits on its inputs a launch is asked for.
enum class LimitSearch : uint8_t { None, Upper, Both };

struct Options {
  /// Sorted, oldest first. Empty means any current GPU.
  std::vector<Target> Targets;
  /// The names of the checks to run.
  llvm::StringSet<> Checks;

  CheckScope Scope = CheckScope::Callers;
  /// The macro that fixes wrap around cudaGetLastError(); a name that ends in
  /// "()" is called on its own.
  std::string ErrorCheckMacro;
  /// Says whether a function whose body is elsewhere reads the launch error.
  std::function<bool(llvm::StringRef QualifiedName)> IsCheckFunction;
  /// The GPU can read pageable host memory.
  bool PageableMemoryAccess = false;
  ResourceTable Resources;

  /// Summarise every function that other files can call, not only those that
  /// this file's findings depend on.
  bool SummariseAll = false;
  /// Fill in LaunchInfo::Configurations.
  bool DescribeLaunches = false;
  /// Move findings out of headers, for a front end that shows one file.
  bool MainFileOnly = false;

  /// Lets fixes find the project's own check macro. Optional.
  clang::Preprocessor *Macros = nullptr;
  /// For a front end that postpones template instantiation: asked for the body
  /// of a device function when the analysis needs it.
  std::function<void(const clang::FunctionDecl &)> Instantiate;

  /// Gets what the engine believes at each call of `launchlint_explain`, and
  /// its state at each block of the functions named DebugFunction. Optional.
  llvm::raw_ostream *Debug = nullptr;
  std::string DebugFunction;

  /// The build embeds PTX, so it also runs on GPUs newer than its targets.
  bool SuitsNewerTargets = false;
  /// Fill in FileSummary::Values and FileSummary::Needs.
  bool ExportValues = false;
  /// What other files have told.
  ValueSummary Imported;
  /// Fill in LaunchInfo::Limits.
  LimitSearch FindLimits = LimitSearch::None;
  /// The project's headers that came from a precompiled file.
  std::vector<clang::FileID> PrecompiledFiles;
};

/// One size of a launch, as far as it is known.
struct Extent {
  std::optional<uint64_t> Exact;
  /// The value, or a formula such as "(n + 255) / 256", with its range if any.
  std::string Text;
};

/// One set of values with which a launch can be reached.
struct Configuration {
  std::string Kernel;
  std::array<Extent, 3> Grid;
  std::array<Extent, 3> Block;
  Extent DynamicShared;
  uint64_t StaticShared = 0;
  /// From __launch_bounds__, or 0.
  uint64_t MaxThreads = 0;
  bool GridStride = false;
  std::vector<KernelResources> Resources;

  /// Whether the two differ at most in their grids.
  bool isLike(const Configuration &Other) const {
    const auto KeyOf = [](const Configuration &C) {
      return std::tie(C.Kernel, C.Block[0].Text, C.Block[1].Text,
                      C.Block[2].Text, C.DynamicShared.Text);
    };
    return KeyOf(*this) == KeyOf(Other);
  }
};

/// A launch lists no more configurations than this.
constexpr size_t MostConfigurations = 12;

/// The values of an input with which one size of a launch is legal.
struct InputLimit {
  /// The entry point.
  std::string Function;
  /// A parameter, what is read through one, or a formula of several.
  std::string Input;
  uint64_t Least = 0;
  /// Nothing if only its type bounds it.
  std::optional<uint64_t> Most;
  /// Such as "grid.y".
  std::string Size;
  LatentCondition Unless;
};

/// Why a check has neither a finding for a launch nor knows it to be fine.
struct CheckDoubt {
  const Check *Kind;
  Doubt Why;
};

struct LaunchInfo {
  clang::SourceLocation Loc;
  /// The `<<<`, or the name of the launch function; may be inside a macro.
  clang::SourceLocation Token;
  std::string Function;
  /// Every path that was followed gives the block a known size.
  bool BlockKnown = false;
  /// Where its error is read, if that is in this file.
  clang::SourceLocation CheckedAt;
  std::string CheckedIn;
  /// The ways in which its error leaves this file unread.
  LatentCondition Unread;
  std::vector<Configuration> Configurations;
  /// Of the checks that are on, but for the one on its error.
  std::vector<CheckDoubt> Doubts;
  /// It stands in a header's template, and this file makes no instance of it.
  bool AwaitsInstance = false;
  /// Just past the launch.
  clang::SourceLocation End = {};
  /// The keys of the functions whose inputs reach its sizes.
  std::vector<std::string> SizedBy = {};
  std::vector<InputLimit> Limits = {};
};

struct Report {
  /// In source order. Each stands unless a CallGraph withdraws it.
  std::vector<Finding> Findings;
  std::vector<LaunchInfo> Launches;
  FileSummary Summary;
  /// The check macro that this file uses most, in ErrorCheckMacro's form.
  std::string CheckMacro;
  /// A template that only library code would instantiate may launch. A front
  /// end that skipped the bodies in system headers should parse again in full.
  bool NeedsLibraryBodies = false;
  /// How many functions ran out of budget; their values became unknown.
  unsigned OverBudget = 0;
  /// How often each budget ran out, by its name.
  std::map<std::string, unsigned> SpentBudgets;
};

/// Analyses the launches outside system headers that the context's traversal
/// scope contains or calls. The AST may have errors: what did not parse is
/// unknown.
Report analyze(clang::ASTContext &Context, const Options &Opts);

} // namespace launchlint

#endif
