#include "Analysis/Describe.h"
#include "Analysis/Places.h"

using namespace llvm;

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
  std::string Text = wordsFor(C(Size));
  if (Text.empty())
    Text = "?";
  if (const uint64_t Most = C.greatest(Size); Most < INT32_MAX / 2)
    Text += llvm::formatv(" in [{0}, {1}]", C.bounds().least(C(Size)), Most);
  return {std::nullopt, Text};
}

Configuration configurationOf(LaunchView &I) {
  Configuration Config;
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    Config.Grid[Axis] = extentOf(I.C, I.Launch.Grid[Axis]);
    Config.Block[Axis] = extentOf(I.C, I.Launch.Block[Axis]);
  }
  Config.DynamicShared = extentOf(I.C, I.Launch.SharedBytes);
  const ir::Function *Kernel = I.kernel();
  if (!Kernel) {
    Config.Kernel = I.Site.Written->Kernel.Text;
    return Config;
  }
  const KernelFacts &Body = I.body();
  Config.Kernel = Kernel->DisplayName.str();
  Config.StaticShared = Body.staticSharedBytes();
  Config.GridStride = Body.hasGridStrideLoop(0);
  if (const auto Bound = I.bound())
    Config.MaxThreads = Bound->Of;
  if (const ResourceTable &Table = I.options().Resources; !Table.empty())
    Config.Resources = Table.lookup(I.traits().MangledName);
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

static void describeState(FileFacts &Known, const LaunchState &Launch,
                          LaunchRecord &Info) {
  LaunchView I(Known, Launch);
  Info.HasStream |= I.Site.HasStream;
  for (const CallStep *Step = Launch.Stack; Step; Step = Step->Caller)
    Info.ServesTensors |= Step->Function->takesTensors();
  if (Info.BlockKnown)
    Info.BlockKnown = !I.C.split(Launch.Block, [&] {
      return any_of(Launch.Block,
                    [&](Value Size) { return !onlyValueOf(I.C, Size); });
    });
  anyPart(Launch.Kernel.T, [&](const Term *Part) {
    if (const ir::Function *Kernel = functionOf(Part))
      if (const std::string File =
              Known.Env.Linked.kernelOf(*Kernel).At.place().File;
          !is_contained(Info.KernelFiles, File))
        Info.KernelFiles.push_back(File);
    return false;
  });
  if (Known.Env.Opts.DescribeLaunches &&
      Info.Configurations.size() < MostConfigurations)
    I.C.split(I.kernelAndBlock(), [&] {
      if (!I.lacksStaticShared() && (I.C.choices().empty() || I.C.reach({})))
        addConfiguration(Info.Configurations, configurationOf(I));
      return Info.Configurations.size() >= MostConfigurations;
    });
}

static void describeError(FileFacts &Known, const ir::Site &Site,
                          const SiteFacts &Seen, LaunchRecord &Info) {
  const Options &Opts = Known.Env.Opts;
  // The callers are read whatever the scope, so that no option needs a parse.
  const ErrorJudgement &WithCallers =
      Known.Errors.judge(Site, /*AsksCallers=*/true);
  const ErrorJudgement &Judged =
      Opts.Scope == CheckScope::Callers || Opts.DescribeLaunches
          ? WithCallers
          : Known.Errors.judge(Site, /*AsksCallers=*/false);
  if (Judged.Is > Info.ErrorVerdict)
    std::tie(Info.ErrorVerdict, Info.ErrorDoubt) =
        std::tie(Judged.Is, Judged.Why);
  for (const auto &[Root, Outcome] : Seen.Errors) {
    Info.LeavesError |=
        !Outcome.Unread.empty() || !Outcome.UnreadAtExit.empty();
    if (Outcome.Unread.empty() && Info.CheckedAt.File.empty() &&
        Outcome.ReadIn) {
      Info.CheckedAt = Outcome.ReadAt.place();
      Info.CheckedIn = stableNameOf(*Outcome.ReadIn);
    }
  }
}

std::vector<unsigned> namedTargetsOf(const FileFacts &Known) {
  std::vector<unsigned> Named;
  for (const Target &T : Known.Targets)
    if (!T.Assumed || T.isAmd())
      Named.push_back(T.Assumed ? FirstAmd : T.Capability);
  return Named;
}

static LaunchRecord recordFor(const LaunchKey &Key, const ir::Site &Site,
                              const FileFacts &Known) {
  const ir::WrittenLaunch &Written = *Key.Written;
  LaunchRecord Info{
      .At = (Key.Giver.isValid() ? Key.Giver : Written.At).place(),
      .Index = Key.Giver.isValid() ? Written.At.Line : Written.Ordinal,
      .Begin = Written.At.place(),
      .End = Written.End.place(),
      .CommentPlaces = commentPlacesOf(Written),
      .Function = stableNameOf(*Site.In),
      .BlockKnown = true,
      .AwaitsInstance = true};
  Info.CommentPlaces.push_back(Info.At);
  Info.Targets = namedTargetsOf(Known);
  return Info;
}

std::map<LaunchKey, LaunchRecord> describeLaunches(FileFacts &Known) {
  std::map<LaunchKey, LaunchRecord> Records;
  for (const auto &[Site, Seen] : Known.Explored.Sites) {
    // Only the most certain launch states speak for the launch.
    const Certainty Best =
        std::ranges::min(Seen.Launches, {}, &LaunchState::Kind).Kind;
    SmallPtrSet<const LaunchRecord *, 2> Described;
    for (const LaunchState &Launch : Seen.Launches) {
      const LaunchKey Key = keyOf(Launch);
      if (Launch.Kind != Best &&
          (!Key.Giver.isValid() || Launch.Kind == Certainty::Hypothetical))
        continue;
      LaunchRecord &Info = Records.contains(Key)
                               ? Records[Key]
                               : Records[Key] = recordFor(Key, *Site, Known);
      Info.AwaitsInstance &= Site->In->has(ir::Function::Templated) &&
                             !Site->Written->At.isInMainFile();
      describeState(Known, Launch, Info);
      if (Described.insert(&Info).second)
        describeError(Known, *Site, Seen, Info);
    }
  }
  return Records;
}

} // namespace launchlint
