#include "Output/Contracts.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace launchlint {

static uint64_t ceilingOf(const InputLimit &Limit) {
  return Limit.Most.value_or(UINT64_MAX);
}

/// Whether \p A holds wherever \p B does.
static bool isWider(const InputLimit &A, const InputLimit &B) {
  return all_of(A.When, [&](const std::string &Test) {
    return is_contained(B.When, Test);
  });
}

/// Equal limits on several branches become one, under what those share.
static void addLimit(const InputLimit &Limit, const Place &At,
                     std::vector<Contract> &OfInput) {
  const auto Same = find_if(OfInput, [&](const Contract &Each) {
    return std::tie(Each.Most, Each.Size, Each.Requires) ==
           std::tie(Limit.Most, Limit.Size, Limit.Requires);
  });
  Contract &Kept =
      Same != OfInput.end() ? *Same : OfInput.emplace_back(Contract{Limit});
  erase_if(Kept.When, [&](const std::string &Test) {
    return !is_contained(Limit.When, Test);
  });
  Kept.Least = std::max(Kept.Least, Limit.Least);
  Kept.BoundAs = std::max(Kept.BoundAs, Limit.BoundAs);
  Kept.Launches.insert(At);
}

static void dropMoot(std::vector<Contract> &OfInput) {
  stable_sort(OfInput, [](const Contract &A, const Contract &B) {
    return ceilingOf(A) < ceilingOf(B);
  });
  std::vector<Contract> Kept;
  for (Contract &Each : OfInput) {
    const auto Tighter = find_if(Kept, [&](const Contract &Other) {
      return Each.Requires.empty() && Other.Requires.empty() &&
             (isWider(Other, Each) || (!Each.Most && isWider(Each, Other)));
    });
    if (Tighter != Kept.end())
      Tighter->Least = std::max(Tighter->Least, Each.Least);
    if (Tighter == Kept.end() || !isWider(*Tighter, Each))
      Kept.push_back(std::move(Each));
  }
  OfInput = std::move(Kept);
}

std::vector<Contract> contractsOf(ArrayRef<LaunchRecord> Launches) {
  std::map<std::pair<std::string, std::string>, std::vector<Contract>> ByInput;
  for (const LaunchRecord &Launch : Launches)
    for (const InputLimit &Limit : Launch.Limits)
      // Many programs have a `main`, and each is an entry point of its own.
      addLimit(
          Limit, Launch.At,
          ByInput[{Limit.Function == "main" ? Launch.At.File : Limit.Function,
                   Limit.Input}]);
  std::vector<Contract> All;
  for (std::vector<Contract> &OfInput : make_second_range(ByInput)) {
    dropMoot(OfInput);
    append_range(All, OfInput);
  }
  stable_sort(All, [&](const Contract &A, const Contract &B) {
    return ceilingOf(A) < ceilingOf(B);
  });
  return All;
}

bool isOf(const Contract &Each, StringRef Function) {
  return StringRef("::" + Each.Function).ends_with(("::" + Function).str()) ||
         Each.BoundAs == Function.substr(Function.find_last_of(".:") + 1);
}

std::string textOf(const Contract &Each) {
  SmallVector<std::string, 2> Range;
  if (Each.Least != 0)
    Range.push_back("at least " + utostr(Each.Least));
  if (Each.Most)
    Range.push_back("at most " + utostr(*Each.Most));
  std::ranges::reverse(Range);
  return printable(
      (Each.BoundAs.empty() ? Each.Function : Each.BoundAs) + ": " +
      (Each.Requires.empty() ? Each.Input + " " + join(Range, " and ")
                             : Each.Requires) +
      (Each.When.empty() ? "" : ", when " + join(Each.When, " and ")));
}

void printContracts(ArrayRef<Contract> Contracts, const Presenter &Show,
                    raw_ostream &Out) {
  for (const Contract &Each : Contracts)
    Out << textOf(Each) << " (" << Each.Size << " at "
        << Show.text(*Each.Launches.begin())
        << (Each.Launches.size() > 1
                ? " and " + utostr(Each.Launches.size() - 1) + " more"
                : "")
        << ")\n";
}

json::Array contractsJson(ArrayRef<Contract> Contracts, const Presenter &Show) {
  json::Array Limits;
  for (const Contract &Each : Contracts) {
    json::Array Places;
    for (const Place &At : Each.Launches)
      Places.push_back(placeJson(At, Show));
    Limits.push_back(json::Object{
        {"function", asUtf8(Each.Function)},
        {"bound_as",
         Each.BoundAs.empty() ? nullptr : json::Value(asUtf8(Each.BoundAs))},
        {"when", json::Array(map_range(Each.When, asUtf8))},
        {"requires",
         Each.Requires.empty() ? nullptr : json::Value(asUtf8(Each.Requires))},
        {"input", asUtf8(Each.Input)},
        {"least", Each.Least},
        {"most", Each.Most},
        {"size", Each.Size},
        {"launches", Each.Launches.size()},
        {"places", std::move(Places)}});
  }
  return Limits;
}

void printContractsJson(ArrayRef<Contract> Contracts, const Outcome &Result,
                        const Presenter &Show, raw_ostream &Out) {
  json::OStream(Out, 2).value(
      json::Object{{"version", JsonVersion},
                   {"limits", contractsJson(Contracts, Show)},
                   {"undecided", undecidedJson(Result, Show)}});
  Out << "\n";
}

void printLowLimits(const Outcome &Result, raw_ostream &Out) {
  constexpr uint64_t Million = 1000000;
  std::set<std::pair<std::string, std::string>> Low;
  for (const Contract &Each : contractsOf(Result.Launches))
    if (Each.Most.value_or(Million) < Million)
      Low.emplace(Each.Function == "main" ? Each.Launches.begin()->File
                                          : Each.Function,
                  Each.Input);
  if (!Low.empty())
    Out << "launchlint: " << counted(Low.size(), "input has", "inputs have")
        << " a limit under a million; --limits lists them\n";
}

} // namespace launchlint
