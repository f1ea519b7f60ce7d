// A machine with the parts that drive it. Only the engine and the models'
// context see this; Engine.h has the way in.
#ifndef LAUNCHLINT_ENGINE_INTERPRETER_H
#define LAUNCHLINT_ENGINE_INTERPRETER_H

#include "Engine/Evaluator.h"
#include "Engine/Executor.h"
#include "Engine/Operators.h"
#include "Engine/UnseenCalls.h"

namespace launchlint {

struct Interpreter {
  Interpreter(Environment &Env, const RunSettings &Settings);

  Machine M;
  Evaluator Eval{*this, M};
  Executor Exec{*this, M};
  UnseenCalls Unseen{*this, M};
};

} // namespace launchlint

#endif
