#include "Output/Contracts.h"

using namespace llvm;

namespace launchlint {

std::vector<Contract> contractsOf(ArrayRef<LaunchRecord> Launches) {
  const auto Ceiling = [](const auto &Limit) {
    return Limit.Most.value_or(UINT64_MAX);
  };
  std::map<std::pair<std::string, std::string>, Contract> ByInput;
  for (const LaunchRecord &Launch : Launches)
    for (const InputLimit &Limit : Launch.Limits) {
      // Many programs have a `main`, and each is an entry point of its own.
      const std::string Owner =
          Limit.Function == "main" ? Launch.At.File : Limit.Function;
      Contract &Kept = ByInput[{Owner, Limit.Input}];
      const uint64_t Least = std::max(Kept.Least, Limit.Least);
      if (Kept.Launches.empty() || Ceiling(Limit) < Ceiling(Kept))
        Kept = {Limit.Function, Limit.Input, Least, Limit.Most, Limit.Size, {}};
      Kept.Least = Least;
      if (Limit.Most == Kept.Most && Limit.Size == Kept.Size)
        Kept.Launches.insert(Launch.At);
    }
  std::vector<Contract> All;
  append_range(All, make_second_range(ByInput));
  stable_sort(All, [&](const Contract &A, const Contract &B) {
    return Ceiling(A) < Ceiling(B);
  });
  return All;
}

std::string textOf(const Contract &Each) {
  return printable(Each.Function + ": " + Each.Input + " must be " +
                   (Each.Most ? "" : "at least ") + std::to_string(Each.Least) +
                   (Each.Most ? " to " + std::to_string(*Each.Most) : ""));
}

void printContracts(ArrayRef<Contract> Contracts, raw_ostream &Out) {
  for (const Contract &Each : Contracts)
    Out << textOf(Each) << " (" << Each.Size << " of "
        << counted(Each.Launches.size(), "launch", "launches") << ")\n";
}

json::Array contractsJson(ArrayRef<Contract> Contracts, const Presenter &Show) {
  json::Array Limits;
  for (const Contract &Each : Contracts) {
    json::Array Places;
    for (const Place &At : Each.Launches)
      Places.push_back(placeJson(At, Show));
    Limits.push_back(json::Object{{"function", asUtf8(Each.Function)},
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
  if (const size_t Low =
          count_if(contractsOf(Result.Launches), [&](const Contract &Each) {
            return Each.Most.value_or(Million) < Million;
          }))
    Out << "launchlint: " << counted(Low, "input has", "inputs have")
        << " a limit under a million; --limits lists them\n";
}

} // namespace launchlint
