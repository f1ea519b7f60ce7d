// Finds the models of a library function by its qualified name.
#ifndef LAUNCHLINT_MODELS_MODELTABLE_H
#define LAUNCHLINT_MODELS_MODELTABLE_H

#include "Models/Model.h"

namespace launchlint {

class ModelTable final : public Library {
public:
  ModelTable(TermPool &Pool, DeviceModel Device)
      : Pool(Pool), Device(std::move(Device)) {}

  Value call(Interpreter &I, const Invocation &Call) override;
  void destroy(Interpreter &I, const Invocation &Call) override;

  Value callUndeclared(Interpreter &I, llvm::StringRef Name,
                       const Invocation &Call) override;
  Value launch(Interpreter &I, const ir::Site &Site,
               const ir::Instruction &Code) override;
  void passOutOfSight(Interpreter &I, const Term *Argument,
                      const ir::Function *Body) override;
  bool affectsLaunches(Interpreter &I) override;
  Value valueOf(const ir::Variable &Named) override;
  Value given(Environment &Env, const Term *Input, TypeRef Type) override;

  DeviceModel &device() { return Device; }

private:
  TermPool &Pool;
  DeviceModel Device;
};

} // namespace launchlint

#endif
