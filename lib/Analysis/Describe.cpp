#include "Analysis/Describe.h"
#include "Program/SourceText.h"
#include "Analysis/Places.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace launchlint {

constexpr size_t LongestFormula = 100;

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
  if (Text.size() > LongestFormula || StringRef(Text).contains('?'))
    Text = "?";
  if (const uint64_t Most = C.greatest(Size); Most < INT32_MAX / 2)
    Text += llvm::formatv(" in [{0}, {1}]", C.bounds().least(C(Size)), Most);
  return {std::nullopt, Text};
}

static Configuration configurationOf(Inspection &I) {
  Configuration Config;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Config.Grid[Axis] = extentOf(I.C, I.V.Grid[Axis]);
    Config.Block[Axis] = extentOf(I.C, I.V.Block[Axis]);
  }
  Config.DynamicShared = extentOf(I.C, I.V.SharedBytes);
  const FunctionDecl *Kernel = I.kernel();
  if (!Kernel) {
    Config.Kernel =
        textOf(I.Site.Kernel->getSourceRange(), I.Known.Shared.Context);
    return Config;
  }
  const KernelFacts &Body = I.Known.Kernels.factsOf(*Kernel);
  Config.Kernel = displayNameOf(*Kernel);
  Config.StaticShared = Body.staticSharedBytes();
  Config.GridStride = Body.hasGridStrideLoop(0);
  if (const auto Bound = I.Known.Kernels.boundOf(*Kernel))
    Config.MaxThreads = Bound->Value;
  if (const ResourceTable &Table = I.Known.Shared.Opts.Resources;
      !Table.empty())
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

/// Under `case 256:` a size is known, even if we lost track of how it was made.
static Visit withDispatchedBlock(Visit V, TermPool &Pool) {
  for (const Term *Condition : conditionsOf(V.Taken))
    for (Value &Size : V.Block)
      for (const unsigned Side : {0U, 1U})
        if (Condition->is(Op::Equal) &&
            Condition->Operands[Side]->isConstant() &&
            Pool.convert(Condition->Operands[1 - Side], AxisType) == Size.T)
          Size = {Pool.convert(Condition->Operands[Side], AxisType)};
  return V;
}

static void describeVisits(Facts &Known, const SiteFacts &Site,
                           LaunchInfo &Info) {
  // Only the most certain visits speak for the launch.
  const Certainty Best =
      llvm::min_element(Site.Visits, [](const Visit &A, const Visit &B) {
        return A.Kind < B.Kind;
      })->Kind;
  for (const Visit &Seen : Site.Visits) {
    if (Seen.Kind != Best)
      continue;
    const Visit V = withDispatchedBlock(Seen, Known.Shared.Pool);
    Inspection I(Known, V);
    if (Info.BlockKnown)
      Info.BlockKnown = !I.C.split(V.Block, [&] {
        return llvm::any_of(
            V.Block, [&](Value Size) { return !onlyValueOf(I.C, Size); });
      });
    if (Known.Shared.Opts.DescribeLaunches &&
        Info.Configurations.size() < MostConfigurations)
      I.C.split(I.kernelAndBlock(), [&] {
        if (I.C.choices().empty() || I.C.reach({}) ||
            llvm::any_of(I.C.choices(),
                         [](const Term *T) { return T->has(Lost); }))
          addConfiguration(Info.Configurations, configurationOf(I));
        return Info.Configurations.size() >= MostConfigurations;
      });
  }
}

std::vector<LaunchInfo> describeLaunches(Facts &Known) {
  const SourceManager &SM = Known.Shared.Context.getSourceManager();
  llvm::MapVector<SourceLocation, LaunchInfo> ByToken;
  for (const auto &[Site, Seen] : Known.Explored.Sites) {
    const auto [Slot, IsNew] = ByToken.try_emplace(Site->Token);
    LaunchInfo &Info = Slot->second;
    if (IsNew) {
      Info.Loc = placeOf(*Site, SM);
      Info.Token = Site->Token;
      Info.Function = stableNameOf(*Site->Function);
      Info.BlockKnown = true;
    }
    describeVisits(Known, Seen, Info);
    for (const auto &[Root, Outcome] : Seen.Errors) {
      if (!Outcome.Unread.empty()) {
        Info.Unread.Escapes.push_back({keyOf(*Root), Outcome.Unread});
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
