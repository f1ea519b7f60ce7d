// Prints what the engine believes, for tests and for debugging.
#ifndef LAUNCHLINT_ENGINE_STATEPRINTER_H
#define LAUNCHLINT_ENGINE_STATEPRINTER_H

#include "Engine/FileContext.h"
#include "Engine/Observer.h"

namespace launchlint {

class StatePrinter : public Observer {
public:
  /// The options must have a Debug stream.
  explicit StatePrinter(const FileContext &File) : File(File) {}

  void enteredBlock(const State &S, const clang::CFGBlock &Block,
                    const Position &At) override;
  void explained(const State &S, const Term *T, const Position &At) override;

private:
  std::string beliefOf(const Term *T) const;
  std::string placeText(clang::SourceLocation Loc) const;

  const FileContext &File;
};

} // namespace launchlint

#endif
