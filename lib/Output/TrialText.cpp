#include "Output/TrialText.h"
#include "Output/LaunchReport.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

namespace {
struct Symptom {
  /// The error that CUDA 13 gives, or "" if it gives none.
  StringRef Error;
  StringRef Text;
};
} // namespace

static Symptom symptomOf(const Finding &Found) {
  StringRef Kind = Found.Check;
  Kind.consume_front("cuda-launch-");
  return StringSwitch<Symptom>(Kind)
      .Cases(
          {"block-limit", "grid-limit", "empty", "swapped"},
          {"cudaErrorInvalidValue",
           "the launch gives cudaErrorInvalidValue, 'invalid argument'; older "
           "versions of CUDA give "
           "cudaErrorInvalidConfiguration, 'invalid configuration argument'"})
      .Cases({"bounds", "shared-memory"},
             {"cudaErrorInvalidValue",
              "the launch gives cudaErrorInvalidValue, 'invalid argument'"})
      .Case("registers", {"cudaErrorLaunchOutOfResources",
                          "the launch gives cudaErrorLaunchOutOfResources, "
                          "'too many resources requested for launch'"})
      .Case("cluster", {"cudaErrorInvalidClusterSize",
                        "the launch gives cudaErrorInvalidClusterSize"})
      .Case("capture", {"cudaErrorStreamCaptureImplicit",
                        "the launch gives cudaErrorStreamCaptureImplicit, or "
                        "the graph lacks the kernel"})
      .Case("cooperative", {"cudaErrorLaunchFailure",
                            "the next sync gives cudaErrorLaunchFailure, "
                            "'unspecified launch failure'"})
      .Case("misaligned", {"cudaErrorMisalignedAddress",
                           "the next sync gives cudaErrorMisalignedAddress, "
                           "'misaligned address'"})
      .Cases({"buffer-overrun", "shared-overrun", "host-pointer",
              "dangling-buffer", "argument-mismatch",
              "cuda-risk-index-overflow"},
             {"cudaErrorIllegalAddress",
              "the next sync gives cudaErrorIllegalAddress, 'an illegal memory "
              "access was encountered', "
              "or else the results are wrong with no error"})
      .Default({"", "CUDA gives no error for this"});
}

static json::Object launchJson(const TriedLaunch &Launch,
                               const Presenter &Show) {
  json::Object Item = configurationOf(Launch.Values, Launch.Targets);
  for (auto &[Key, Part] : placeJson(Launch.At, Show))
    Item[Key] = std::move(Part);
  const std::optional<uint64_t> Dynamic = Launch.Values.DynamicShared.Exact;
  Item["shared_bytes"] =
      Dynamic ? json::Value(*Dynamic + Launch.Values.StaticShared) : nullptr;
  for (json::Value &Sum : *Item.getArray("targets"))
    Sum.getAsObject()->erase("curve");
  Item["occupancy"] =
      *Item.getArray("targets")->front().getAsObject()->get("occupancy");
  Item["when"] = json::Array(map_range(Launch.When, asUtf8));
  return Item;
}

static std::string launchText(const TriedLaunch &Launch,
                              const Presenter &Show) {
  const json::Object Item = launchJson(Launch, Show);
  const Configuration &Values = Launch.Values;
  std::string Text =
      formatv("{0}: {1}\n    grid {2}, block {3}, shared bytes {4} static + "
              "{5} dynamic",
              Show.text(Launch.At), printable(Values.Kernel),
              axesOf(*Item.getArray("grid")), axesOf(*Item.getArray("block")),
              Values.StaticShared, printable(Values.DynamicShared.Text));
  const json::Object &Oldest = *Item.getArray("targets")->front().getAsObject();
  if (const std::optional<double> Fraction = Oldest.getNumber("occupancy"))
    Text += formatv(", {0:P0} occupancy on {1}", *Fraction,
                    Oldest.getBoolean("assumed") == true
                        ? "a current GPU"
                        : Oldest.getString("target").value_or(""));
  if (!Launch.When.empty())
    Text += "\n    when " + printable(join(Launch.When, " and "));
  return Text;
}

static StringRef refusalOf(const Place &At, const Presenter &Show) {
  return Show.lineOf(At).trim();
}

void printTrial(const TrialOutcome &Result, const Presenter &Show,
                raw_ostream &Out) {
  const TrialReport &Tried = Result.Tried;
  const auto Texts =
      map_to_vector(Tried.Launches, [&](const TriedLaunch &Each) {
        return launchText(Each, Show);
      });
  for (ArrayRef<std::string> Left = Texts; !Left.empty();) {
    const size_t Times = Left.take_while([&](const std::string &Each) {
                               return Each == Left.front();
                             })
                             .size();
    Out << Left.front()
        << (Times > 1 ? ", " + utostr(Times) + " times\n" : "\n");
    Left = Left.drop_front(Times);
  }
  if (Tried.Refusal)
    Out << Show.text(*Tried.Refusal) << ": a guard refuses this input:\n    "
        << printable(refusalOf(*Tried.Refusal, Show)) << "\n";
  for (Finding Found : Result.Findings) {
    Found.Edits.clear();
    Found.Notes.push_back({Found.At, symptomOf(Found).Text.str()});
    printFinding(Found, Level::Error, Show, Out);
  }
  for (const Remark &Open : Tried.Open)
    Out << Show.text(Open.At) << ": note: undecided: " << printable(Open.Text)
        << "\n";
  if (!Tried.DependsOn.empty())
    Out << "the answer depends on what was not given: "
        << printable(join(Tried.DependsOn, ", ")) << "\n";
  Out << printable(Tried.Function) << ": "
      << counted(Tried.Launches.size(), "launch", "launches") << ", "
      << (Result.Findings.empty() ? "no fault found"
                                  : counted(Result.Findings.size(), "fault"))
      << (Tried.Refusal ? "; the input is refused" : "") << "\n";
}

void printTrialJson(const TrialOutcome &Result, const Presenter &Show,
                    raw_ostream &Out) {
  const TrialReport &Tried = Result.Tried;
  json::Array Launches, Findings, Undecided;
  for (const TriedLaunch &Launch : Tried.Launches)
    Launches.push_back(launchJson(Launch, Show));
  for (const Finding &Found : Result.Findings) {
    json::Object Item = findingJson(Found, Show);
    const StringRef Error = symptomOf(Found).Error;
    Item["cuda_error"] = Error.empty() ? nullptr : json::Value(Error);
    Findings.push_back(std::move(Item));
  }
  for (const Remark &Open : Tried.Open) {
    json::Object Item = placeJson(Open.At, Show);
    Item["reason"] = asUtf8(Open.Text);
    Undecided.push_back(std::move(Item));
  }
  json::Value Refused = nullptr;
  if (Tried.Refusal) {
    json::Object Guard = placeJson(*Tried.Refusal, Show);
    Guard["code"] = asUtf8(refusalOf(*Tried.Refusal, Show));
    Refused = std::move(Guard);
  }
  json::OStream(Out, 2).value(json::Object{
      {"version", JsonVersion},
      {"function", asUtf8(Tried.Function)},
      {"launches", std::move(Launches)},
      {"findings", std::move(Findings)},
      {"refused", std::move(Refused)},
      {"depends_on", json::Array(map_range(Tried.DependsOn, asUtf8))},
      {"undecided", std::move(Undecided)}});
  Out << "\n";
}

} // namespace launchlint
