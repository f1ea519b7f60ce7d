#include "Output/Formats.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

namespace {
struct Tally {
  const Check *Kind = nullptr;
  size_t Count = 0;
  /// By --fix.
  size_t Fixable = 0;
};
} // namespace

static std::vector<Tally> talliesOf(const Outcome &Result) {
  std::map<StringRef, Tally> ByCheck;
  for (const Finding &Found : Result.Problems) {
    Tally &Own = ByCheck[Found.Check];
    Own.Kind = &Found.kind();
    ++Own.Count;
    Own.Fixable += Found.FixIsSafe && !Found.Edits.empty();
  }
  std::vector<Tally> All;
  append_range(All, make_second_range(ByCheck));
  stable_sort(All,
              [](const Tally &A, const Tally &B) { return A.Count > B.Count; });
  return All;
}

void printStatistics(const Outcome &Result, const Presenter & /*Show*/,
                     raw_ostream &Out) {
  for (const Tally &Each : talliesOf(Result))
    Out << StringRef(formatv("{0,5}  {1,-30}{2,-9}{3}", Each.Count,
                             Each.Kind->Name, levelName(Each.Kind->Severity),
                             Each.Fixable == 0 ? ""
                                               : std::to_string(Each.Fixable) +
                                                     " fixable with --fix")
                         .str())
               .rtrim()
        << "\n";
}

void printStatisticsJson(const Outcome &Result, const Presenter & /*Show*/,
                         raw_ostream &Out) {
  json::Array Rows;
  for (const Tally &Each : talliesOf(Result))
    Rows.push_back(json::Object{{"check", Each.Kind->Name},
                                {"level", levelName(Each.Kind->Severity)},
                                {"count", Each.Count},
                                {"fixable", Each.Fixable}});
  json::OStream(Out, 2).value(
      json::Object{{"version", JsonVersion}, {"statistics", std::move(Rows)}});
  Out << "\n";
}

} // namespace launchlint
