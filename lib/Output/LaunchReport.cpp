#include "Output/LaunchReport.h"
#include "Config/Paths.h"
#include "Output/Contracts.h"
#include "Platform/Shapes.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

constexpr int ReportVersion = 1;

json::Object limitsOf(const Target &T) {
  return json::Object{{"threads_per_block", T.ThreadsPerBlock},
                      {"block", json::Array(T.Block)},
                      {"grid", json::Array(T.Grid)},
                      {"threads_per_sm", T.ThreadsPerSM},
                      {"blocks_per_sm", T.BlocksPerSM},
                      {"shared_per_block", T.SharedDefault},
                      {"shared_per_block_opt_in", T.SharedMax},
                      {"shared_per_sm", T.SharedPerSM},
                      {"registers_per_thread", T.RegistersPerThread},
                      {"registers_per_block", T.RegistersPerBlock},
                      {"registers_per_sm", T.RegistersPerSM}};
}

json::Object occupancyOf(const Target &T, const Shape &Block,
                         BlockDemand Demand, uint64_t MaxThreads) {
  Demand.Threads = productOf(Block);
  const bool IsShapeLegal =
      Demand.Threads <= (MaxThreads ? std::min(MaxThreads, T.ThreadsPerBlock)
                                    : T.ThreadsPerBlock) &&
      Block[2] <= T.Block[2];
  const Occupancy Reached = IsShapeLegal ? computeOccupancy(T, Demand)
                                         : Occupancy{0, 0, 0, {"threads"}};
  return json::Object{
      {"target", T.processor()},
      {"assumed", T.Assumed},
      {"threads", Demand.Threads},
      {"registers", Demand.Registers ? json::Value(Demand.Registers) : nullptr},
      {"shared_bytes", Demand.SharedBytes},
      {"blocks_per_sm", Reached.Blocks},
      {"warps_per_sm", Reached.Warps},
      {"occupancy", Reached.Fraction},
      {"limited_by", json::Array(Reached.LimitedBy)},
      {"better_block_sizes",
       json::Array(betterBlockSizes(T, Demand, MaxThreads))}};
}

static json::Value extentOf(const Extent &Size) {
  return Size.Exact ? json::Value(*Size.Exact) : json::Value(asUtf8(Size.Text));
}

static json::Object sumFor(const Configuration &Config, const Target &T) {
  BlockDemand Demand{0, 0, Config.StaticShared};
  for (const KernelResources &Use : Config.Resources)
    if (Use.Capability == T.Capability || Use.Capability == 0)
      Demand = {0, Use.Registers, Use.StaticShared};
  Demand.SharedBytes += Config.DynamicShared.Exact.value_or(0);

  json::Object Sum{{"target", T.processor()},
                   {"assumed", T.Assumed},
                   {"occupancy", nullptr}};
  if (!hasOccupancyFigures(T))
    return Sum;
  Sum["registers"] = Demand.Registers ? json::Value(Demand.Registers) : nullptr;
  const Shape Block{Config.Block[0].Exact.value_or(0),
                    Config.Block[1].Exact.value_or(0),
                    Config.Block[2].Exact.value_or(0)};
  if (productOf(Block) != 0)
    Sum = occupancyOf(T, Block, Demand, Config.MaxThreads);
  else
    Sum["better_block_sizes"] = json::Array(betterBlockSizes(
        T, {T.ThreadsPerBlock + 1, Demand.Registers, Demand.SharedBytes},
        Config.MaxThreads));
  json::Array Curve;
  for (Demand.Threads = WarpSize; Demand.Threads <= T.ThreadsPerBlock;
       Demand.Threads += WarpSize)
    Curve.push_back(Config.MaxThreads && Demand.Threads > Config.MaxThreads
                        ? 0
                        : computeOccupancy(T, Demand).Fraction);
  Sum["curve"] = std::move(Curve);
  return Sum;
}

json::Object configurationOf(const Configuration &Config,
                             ArrayRef<unsigned> Named) {
  // With no target named, the compiler's figures say what was built for.
  std::set<unsigned> Capabilities(Named.begin(), Named.end());
  for (const KernelResources &Use :
       Named.empty() ? ArrayRef(Config.Resources) : ArrayRef<KernelResources>())
    Capabilities.insert(Use.Capability);
  json::Array Sums;
  for (const unsigned Capability : Capabilities)
    if (const std::optional<Target> T = targetFor(Capability))
      Sums.push_back(sumFor(Config, *T));
  if (Sums.empty())
    Sums.push_back(sumFor(Config, assumedTarget()));
  return json::Object{{"kernel", asUtf8(Config.Kernel)},
                      {"grid", json::Array(map_range(Config.Grid, extentOf))},
                      {"block", json::Array(map_range(Config.Block, extentOf))},
                      {"dynamic_shared", extentOf(Config.DynamicShared)},
                      {"static_shared", Config.StaticShared},
                      {"grid_stride", Config.GridStride},
                      {"targets", std::move(Sums)}};
}

static std::string checkerOf(const LaunchRecord &Launch,
                             const Presenter &Show) {
  if (Launch.Obstacle)
    return "unknown";
  if (Launch.ErrorVerdict == Verdict::Undecided)
    return asUtf8("undecided: " + Launch.ErrorDoubt.Reason);
  if (Launch.ErrorVerdict == Verdict::Fault)
    return Launch.CheckedAt.File.empty() ? "nobody" : "some paths only";
  if (Launch.CheckedAt.File.empty())
    return !Launch.LeavesError ? "unknown"
                               : "its callers, or a function in another file";
  return asUtf8(Launch.CheckedIn + " at " +
                Show.forMachine(Launch.CheckedAt.File).str() + ":" +
                std::to_string(Launch.CheckedAt.Line));
}

static json::Object sourceOf(const LaunchRecord &Launch,
                             const Presenter &Show) {
  constexpr unsigned Before = 2, MostLines = 8, LongestLine = 200;
  const unsigned First = std::max(Launch.At.Line, Before + 1) - Before;
  const unsigned Last = std::min(std::max(Launch.At.Line, Launch.End.Line),
                                 First + MostLines - 1);
  json::Array Lines;
  for (Place At{Launch.At.File, First}; At.Line <= Last; ++At.Line)
    Lines.push_back(printable(Show.lineOf(At).take_front(LongestLine)));
  return json::Object{{"first_line", First}, {"lines", std::move(Lines)}};
}

static StringRef nameOf(bool IsFault, bool IsUndecided) {
  return IsFault ? "fault" : IsUndecided ? "undecided" : "fine";
}

static json::Object verdictsOf(const LaunchRecord &Launch,
                               ArrayRef<const Finding *> Findings) {
  const bool IsLost(Launch.Obstacle);
  const bool HasBadSize = any_of(Findings, [](const Finding *Found) {
    return Found->level() == Level::Error;
  });
  return json::Object{
      {"sizes", nameOf(HasBadSize, IsLost || Launch.SizesDoubt)},
      {"kernel", nameOf(IsLost ? KernelVerdict::Unread : Launch.Kernel.Is)},
      {"error", nameOf(Launch.ErrorVerdict == Verdict::Fault,
                       IsLost || Launch.ErrorVerdict == Verdict::Undecided)}};
}

json::Object launchReportOf(const Outcome &Result, const Presenter &Show) {
  std::map<Place, std::vector<const Finding *>> ByLaunch;
  for (const Finding &Found : Result.Problems)
    ByLaunch[Found.Launch].push_back(&Found);
  json::Array Launches;
  for (const LaunchRecord &Launch : Result.Launches) {
    json::Array Findings;
    for (const Finding *Found : ByLaunch[Launch.At])
      Findings.push_back(findingJson(*Found, Show));
    json::Array Limits;
    for (const Contract &Each : contractsOf(Launch))
      Limits.push_back(textOf(Each) + " (" + Each.Size + ")");
    json::Array Open;
    for (const Remark &Why : Launch.Kernel.Open) {
      json::Object Entry = placeJson(Why.At, Show);
      Entry["reason"] = asUtf8(Why.Text);
      Open.push_back(std::move(Entry));
    }
    json::Array Configurations;
    for (const Configuration &Config : Launch.Configurations)
      Configurations.push_back(configurationOf(Config, Launch.Targets));
    Launches.push_back(json::Object{
        {"file", asUtf8(Show.forMachine(Launch.At.File))},
        {"line", Launch.At.Line},
        {"column", Launch.At.Column},
        {"function", asUtf8(Launch.Function)},
        {"not_analysed", Launch.Obstacle.Reason.empty()
                             ? nullptr
                             : json::Value(asUtf8(Launch.Obstacle.Reason))},
        {"checked_by", checkerOf(Launch, Show)},
        {"sizes_undecided", Launch.SizesDoubt
                                ? json::Value(asUtf8(Launch.SizesDoubt.Reason))
                                : nullptr},
        {"kernel_open", std::move(Open)},
        {"end_line", std::max(Launch.At.Line, Launch.End.Line)},
        {"source", sourceOf(Launch, Show)},
        {"verdicts", verdictsOf(Launch, ByLaunch[Launch.At])},
        {"findings", std::move(Findings)},
        {"limits", std::move(Limits)},
        {"configurations", std::move(Configurations)}});
  }
  return json::Object{
      {"version", ReportVersion},
      {"launches", std::move(Launches)},
      {"limits", contractsJson(contractsOf(Result.Launches), Show)},
      {"errors",
       json::Array(map_range(Result.Failures, [&](const std::string &Line) {
         return Show.shortened(Line);
       }))}};
}

Error printReportPage(const json::Object &Report, raw_ostream &Out) {
  Expected<std::string> Page =
      readTextFile(installPrefix() + "/share/launchlint/report.html");
  if (!Page)
    return Page.takeError();
  std::string Data;
  raw_string_ostream(Data) << json::Value(json::Object(Report));
  const auto [Before, After] = StringRef(*Page).split("@REPORT@");
  Out << Before;
  // With no `<`, nothing in the data can end the element that holds it.
  for (const char C : Data)
    Out << (C == '<' ? StringRef("\\u003c") : StringRef(&C, 1));
  Out << After;
  return Error::success();
}

} // namespace launchlint
