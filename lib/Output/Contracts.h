// Each entry point's contract: the inputs with which its launches are legal.
#ifndef LAUNCHLINT_OUTPUT_CONTRACTS_H
#define LAUNCHLINT_OUTPUT_CONTRACTS_H

#include "Output/Formats.h"

namespace launchlint {

struct Contract : InputLimit {
  /// Those that set the upper limit, or else the lower one.
  std::set<Place> Launches;
};

/// The limits of each entry point that no tighter one makes moot, the smallest
/// upper limit first.
std::vector<Contract> contractsOf(llvm::ArrayRef<LaunchRecord> Launches);
/// Whether C++ or Python calls its entry point so.
bool isOf(const Contract &Each, llvm::StringRef Function);
/// Such as "fwd: x.size(1) at most 65535, when causal".
std::string textOf(const Contract &Each);
llvm::json::Array contractsJson(llvm::ArrayRef<Contract> Contracts,
                                const Presenter &Show);
void printContracts(llvm::ArrayRef<Contract> Contracts, const Presenter &Show,
                    llvm::raw_ostream &Out);
void printContractsJson(llvm::ArrayRef<Contract> Contracts,
                        const Outcome &Result, const Presenter &Show,
                        llvm::raw_ostream &Out);
/// One line, if some input has an upper limit that real data can pass.
void printLowLimits(const Outcome &Result, llvm::raw_ostream &Out);

} // namespace launchlint

#endif
