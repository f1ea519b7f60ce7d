#include "Driver/FixHarms.h"
#include "Parse/Observations.h"
#include "Text/SourceFile.h"

using namespace llvm;

namespace launchlint {

namespace {

/// Finds the places of the original files in the fixed ones.
class FixedFiles {
public:
  explicit FixedFiles(const FixPlan &Plan) : Plan(Plan) {
    for (const auto &[File, Change] : Plan.Files)
      Texts[File] = {readSource(File, {{File, Change.Before}}),
                     readSource(File, {{File, Change.after()}})};
  }

  Place moved(const Place &At) const {
    const auto Known = Texts.find(At.File);
    if (Known == Texts.end())
      return At;
    const auto &[Before, After] = Known->second;
    return After.placeOf(
        Plan.Files.at(At.File).offsetAfter(Before.offsetOf(At)));
  }

  /// The first fix that has written the text at this place, or null.
  const Finding *authorOf(const Place &At) const {
    const auto Known = Texts.find(At.File);
    if (Known == Texts.end())
      return nullptr;
    const size_t Offset = Known->second.second.offsetOf(At);
    size_t Shift = 0;
    for (const TextEdit &Edit : Plan.Files.at(At.File).Edits) {
      const size_t Begin = Edit.Offset + Shift;
      if (Begin <= Offset && Offset <= Begin + Edit.Text.size())
        return *find_if(Plan.Fixed, [&](const Finding *Found) {
          return is_contained(Found->Edits, Edit);
        });
      Shift += Edit.Text.size() - Edit.Length;
    }
    return nullptr;
  }

private:
  const FixPlan &Plan;
  std::map<std::string, std::pair<SourceFile, SourceFile>> Texts;
};

} // namespace

static void addNewErrors(const FixedFiles &Fixed, const ParseResult &Before,
                         const ParseResult &After, Harms &Into) {
  for (const auto &[Message, Places] : After.ParseErrors) {
    // One more use of what a missing header declares is no new error.
    if (const auto Earlier = Before.ParseErrors.find(Message);
        Earlier != Before.ParseErrors.end() &&
        (Places.size() <= Earlier->second.size() ||
         !ParseError{{}, Message}.missingName().empty()))
      continue;
    const std::string Harm = "it would add an error: " + Message;
    bool IsPlaced = false;
    for (const Place &At : Places)
      if (const Finding *Author = Fixed.authorOf(At)) {
        Into.ByFix.try_emplace(Author, Harm);
        IsPlaced = true;
      }
    if (!IsPlaced)
      Into.Unplaced = Harm;
  }
}

static void addFindings(const FixPlan &Plan, const FixedFiles &Fixed,
                        const Report &Before, const Report &After,
                        Harms &Into) {
  std::map<std::pair<Place, StringRef>, const Finding *> Mended;
  for (const Finding *Found : Plan.Fixed)
    Mended[{Fixed.moved(Found->At), Found->Check}] = Found;
  std::map<std::tuple<StringRef, StringRef, StringRef>, int> Spare;
  for (const Finding &Found : Before.Findings)
    ++Spare[{Found.At.File, Found.Function, Found.Check}];
  for (const Finding &Found : After.Findings) {
    if (const auto Same = Mended.find({Found.At, Found.Check});
        Same != Mended.end())
      Into.ByFix.try_emplace(Same->second, "the finding would stay");
    if (--Spare[{Found.At.File, Found.Function, Found.Check}] < 0)
      Into.Unplaced = "it would add a finding of " + Found.Check;
  }
}

Harms harmsDone(const FixPlan &Plan, UnitOutcome Before, UnitOutcome After) {
  for (const std::string &Failure :
       {After.Parsed.Failure, After.Judged.Failure})
    if (!Failure.empty())
      return {.Unplaced = "the fixed text could not be analysed: " + Failure};
  const FixedFiles Fixed(Plan);
  Harms Found;
  addNewErrors(Fixed, Before.Parsed, After.Parsed, Found);
  // An error may hide the checks that other fixes have added.
  if (Found.empty())
    addFindings(Plan, Fixed, Before.Judged, After.Judged, Found);
  return Found;
}

} // namespace launchlint
