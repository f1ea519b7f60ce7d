#include "Fix/Editor.h"
#include "Output/Formats.h"

using namespace llvm;

namespace launchlint {

json::Object placeJson(const Place &At, const Presenter &Show) {
  return json::Object{{"file", asUtf8(Show.forMachine(At.File))},
                      {"line", At.Line},
                      {"column", At.Column}};
}

json::Object findingJson(const Finding &Found, const Presenter &Show) {
  json::Object Item = placeJson(Found.At, Show);
  Item["check"] = Found.Check;
  Item["level"] = levelName(Found.level());
  Item["message"] = asUtf8(Found.Message);
  Item["function"] = asUtf8(Found.Function);
  Item["fingerprint"] = fingerprintOf(Found, Show.anchor()).digest();
  json::Array Notes;
  for (const Remark &Note : Found.Notes) {
    json::Object Entry = placeJson(Note.At, Show);
    Entry["message"] = asUtf8(Note.Text);
    Notes.push_back(std::move(Entry));
  }
  Item["notes"] = std::move(Notes);
  json::Array Edits;
  for (const TextEdit &Edit : joined(Found.Edits))
    Edits.push_back(json::Object{{"file", asUtf8(Show.forMachine(Edit.File))},
                                 {"offset", Edit.Offset},
                                 {"length", Edit.Length},
                                 {"text", asUtf8(Edit.Text)}});
  Item["fix"] = nullptr;
  if (!Edits.empty())
    Item["fix"] = json::Object{{"title", asUtf8(Found.FixTitle)},
                               {"safe", Found.FixIsSafe},
                               {"edits", std::move(Edits)}};
  return Item;
}

json::Array undecidedJson(const Outcome &Result, const Presenter &Show) {
  json::Array Undecided;
  for (const OpenQuestion &Open : Result.Undecided) {
    json::Object Entry = placeJson(Open.At, Show);
    Entry["question"] = nameOf(Open.Asked);
    Entry["reason"] = asUtf8(Open.Why.Reason);
    Undecided.push_back(std::move(Entry));
  }
  return Undecided;
}

void printJson(const Outcome &Result, const Presenter &Show, raw_ostream &Out) {
  json::Array Findings;
  for (const auto &[Found, Group] : findingsInOrder(Result, Show)) {
    json::Object Item = findingJson(*Found, Show);
    Item["group"] = Group;
    Item["input_bytes"] = Found->InputBytes;
    Findings.push_back(std::move(Item));
  }
  json::Array Lost;
  for (const LaunchRecord &Launch : Result.Launches)
    if (Launch.Obstacle) {
      json::Object Entry = placeJson(Launch.At, Show);
      Entry["reason"] = asUtf8(Launch.Obstacle.Reason);
      Lost.push_back(std::move(Entry));
    }
  json::Object Budgets;
  for (const auto &[Name, Count] : Result.SpentBudgets)
    Budgets[Name] = Count;
  json::Object Kernels;
  for (const auto &[Is, Count] : countKernels(Result))
    Kernels[nameOf(Is)] = Count;
  json::Object Summary{
      {"launches", Result.Launches.size()},
      {"analysed", Result.Launches.size() - Lost.size()},
      {"known_blocks",
       count_if(Result.Launches,
                [](const LaunchRecord &Launch) { return Launch.BlockKnown; })},
      {"undecided", launchesIn(Result.Undecided)},
      {"kernels", std::move(Kernels)},
      {"over_budget", Result.OverBudget},
      {"budgets", std::move(Budgets)},
      {"assumed_macros", json::Array(map_range(Result.AssumedMacros, asUtf8))},
      {"files_parsed", Result.UnitsParsed},
      {"files_cached", Result.UnitsCached}};
  json::OStream(Out, 2).value(json::Object{
      {"version", JsonVersion},
      {"findings", std::move(Findings)},
      {"not_analysed", std::move(Lost)},
      {"undecided", undecidedJson(Result, Show)},
      {"errors", json::Array(map_range(Result.Failures,
                                       [&](const std::string &Line) {
                                         return Show.shortened(Line);
                                       }))},
      {"summary", std::move(Summary)}});
  Out << "\n";
}

} // namespace launchlint
