// Each entry point's contract: the inputs with which its launches are legal.
#ifndef LAUNCHLINT_OUTPUT_CONTRACTS_H
#define LAUNCHLINT_OUTPUT_CONTRACTS_H

#include "Output/Formats.h"

namespace launchlint {

struct Contract {
  std::string Function;
  std::string Input;
  uint64_t Least = 0;
  std::optional<uint64_t> Most;
  /// The size that sets the upper limit, or else the lower one, and the
  /// launches in which it does.
  std::string Size;
  std::set<Place> Launches;
};

/// One for each input of each entry point, smallest upper limit first.
std::vector<Contract> contractsOf(llvm::ArrayRef<LaunchRecord> Launches);
/// Such as "ball_query: b must be 1 to 65535".
std::string textOf(const Contract &Each);
llvm::json::Array contractsJson(llvm::ArrayRef<Contract> Contracts,
                                const Presenter &Show);
void printContracts(llvm::ArrayRef<Contract> Contracts, llvm::raw_ostream &Out);
void printContractsJson(llvm::ArrayRef<Contract> Contracts,
                        const Outcome &Result, const Presenter &Show,
                        llvm::raw_ostream &Out);
/// One line, if some input has an upper limit that real data can pass.
void printLowLimits(const Outcome &Result, llvm::raw_ostream &Out);

} // namespace launchlint

#endif
