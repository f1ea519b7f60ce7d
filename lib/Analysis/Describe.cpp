#include "Analysis/Describe.h"
#include "Analysis/Places.h"
#include "Program/SourceText.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

/// Unlike a finding, the report may rest on the bounds of a lost value.
static std::optional<uint64_t> onlyValueOf(Case &C, Value Size) {
  const uint64_t Most = C.greatest(Size);
  return C(Size)->isConstant() ||
                 std::cmp_equal(C.bounds().least(C(Size)), Most)
             ? std::optional(Most)
             : std::nullopt;
}

static Extent extentOf(Case &C, Value Size) {
  if (const std::optional<uint64_t> Exact = onlyValueOf(C, Size))
    return {Exact, std::to_string(*Exact)};
  std::string Text = describe(C(Size));
  if (Text.size() > limitOf(Tuning::FormulaLength) ||
      StringRef(Text).contains('?'))
    Text = "?";
  if (const uint64_t Most = C.greatest(Size); Most < INT32_MAX / 2)
    Text += llvm::formatv(" in [{0}, {1}]", C.bounds().least(C(Size)), Most);
  return {std::nullopt, Text};
}

static Configuration configurationOf(LaunchView &I) {
  Configuration Config;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Config.Grid[Axis] = extentOf(I.C, I.Launch.Grid[Axis]);
    Config.Block[Axis] = extentOf(I.C, I.Launch.Block[Axis]);
  }
  Config.DynamicShared = extentOf(I.C, I.Launch.SharedBytes);
  const FunctionDecl *Kernel = I.kernel();
  if (!Kernel) {
    Config.Kernel = textOf(I.Site.Kernel->getSourceRange(), I.context());
    return Config;
  }
  const KernelFacts &Body = I.body();
  Config.Kernel = displayNameOf(*Kernel);
  Config.StaticShared = Body.staticSharedBytes();
  Config.GridStride = Body.hasGridStrideLoop(0);
  if (const auto Bound = I.bound())
    Config.MaxThreads = Bound->Value;
  if (const ResourceTable &Table = I.options().Resources; !Table.empty())
    Config.Resources = Table.lookup(mangledNameOf(*Kernel));
  return Config;
}

static void addConfiguration(std::vector<Configuration> &All,
                             Configuration New) {
  const auto Same = llvm::find_if(
      All, [&](const Configuration &Old) { return Old.isLike(New); });
  if (Same == All.end()) {
    All.push_back(std::move(New));
    return;
  }
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (Same->Grid[Axis].Text != New.Grid[Axis].Text)
      Same->Grid[Axis] = {std::nullopt, "varies"};
}

static void describeStates(FileFacts &Known, const SiteFacts &Site,
                           LaunchInfo &Info) {
  // Only the most certain launch states speak for the launch.
  const Certainty Best =
      std::ranges::min_element(Site.Launches, [](const LaunchState &A,
                                                 const LaunchState &B) {
        return std::pair(A.Imported != nullptr, A.Kind) <
               std::pair(B.Imported != nullptr, B.Kind);
      })->Kind;
  for (const LaunchState &Launch : Site.Launches) {
    if (Launch.Kind != Best || Launch.Imported)
      continue;

    LaunchView I(Known, Launch);
    if (Info.BlockKnown)
      Info.BlockKnown = !I.C.split(Launch.Block, [&] {
        return llvm::any_of(
            Launch.Block, [&](Value Size) { return !onlyValueOf(I.C, Size); });
      });
    if (Known.File.Opts.DescribeLaunches &&
        Info.Configurations.size() < MostConfigurations)
      I.C.split(I.kernelAndBlock(), [&] {
        if (I.C.choices().empty() || I.C.reach({}))
          addConfiguration(Info.Configurations, configurationOf(I));
        return Info.Configurations.size() >= MostConfigurations;
      });
  }
}

static void noteInputs(const SiteFacts &Site, LaunchInfo &Info) {
  llvm::SmallSetVector<const FunctionDecl *, 2> Roots;
  for (const LaunchState &Launch : Site.Launches)
    if (llvm::any_of(Launch.sizes(),
                     [](Value Size) { return Size.T->has(Input); }))
      Roots.insert(Launch.Stack->root().Function);
  for (const FunctionDecl *Root : Roots)
    if (isOpen(*Root))
      Info.SizedBy.push_back(keyOf(*Root));
}

std::vector<LaunchInfo> describeLaunches(FileFacts &Known) {
  const SourceManager &SM = Known.File.Context.getSourceManager();
  llvm::MapVector<SourceLocation, LaunchInfo> ByToken;
  for (const auto &[Site, Seen] : Known.Explored.Sites) {
    const auto [Slot, IsNew] = ByToken.try_emplace(Site->Token);
    LaunchInfo &Info = Slot->second;
    if (IsNew) {
      Info.Loc = placeOf(*Site, SM);
      Info.Token = Site->Token;
      Info.End = endOf(Info.Loc, Site->Call->getEndLoc(), Known.File.Context);
      Info.Function = stableNameOf(*Site->Function);
      Info.BlockKnown = true;
      Info.AwaitsInstance = true;
    }
    Info.AwaitsInstance &= Site->Function->isTemplated() &&
                           !SM.isInMainFile(SM.getFileLoc(Site->Token));
    describeStates(Known, Seen, Info);
    noteInputs(Seen, Info);
    for (const auto &[Root, Outcome] : Seen.Errors) {
      if (!Outcome.UnreadAtExit.empty())
        Info.Unread.Escapes.push_back({"", Outcome.UnreadAtExit});
      if (!Outcome.Unread.empty()) {
        Info.Unread.Escapes.push_back(
            {Outcome.IsBeyondCallers ? "" : keyOf(*Root), Outcome.Unread});
      } else if (Info.CheckedAt.isInvalid() && Outcome.ReadIn) {
        Info.CheckedAt = SM.getFileLoc(Outcome.ReadAt);
        Info.CheckedIn = stableNameOf(*Outcome.ReadIn);
      }
    }
  }
  std::vector<LaunchInfo> Launches;
  for (auto &[Token, Info] : ByToken)
    Launches.push_back(std::move(Info));
  llvm::stable_sort(Launches, [](const LaunchInfo &A, const LaunchInfo &B) {
    return A.Loc < B.Loc;
  });
  return Launches;
}

} // namespace launchlint
