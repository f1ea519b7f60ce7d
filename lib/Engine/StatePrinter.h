// Prints what the engine believes, for tests and for debugging.
#ifndef LAUNCHLINT_ENGINE_STATEPRINTER_H
#define LAUNCHLINT_ENGINE_STATEPRINTER_H

#include "Engine/Environment.h"
#include "Engine/Observer.h"

namespace launchlint {

class StatePrinter : public Observer {
public:
  /// The options must have a Debug stream.
  explicit StatePrinter(const Environment &Env) : Env(Env) {}

  void started(State &S, const Position &At) override;
  void enteredBlock(const State &S, uint32_t Block,
                    const Position &At) override;
  void explained(const State &S, const Term *T, const Position &At) override;

private:
  std::string beliefOf(const Term *T) const;

  const Environment &Env;
};

} // namespace launchlint

#endif
