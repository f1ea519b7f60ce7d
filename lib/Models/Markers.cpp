// Functions that only tests declare, to ask what the engine believes.
#include "Models/Model.h"

namespace launchlint {

static Value explain(CallContext &Call) {
  Call.explain(Call.value(0));
  return Call.value(0);
}

llvm::ArrayRef<ModelRow> markerModels() {
  static constexpr ModelRow Rows[] = {{"launchlint_explain", explain, 1}};
  return Rows;
}

} // namespace launchlint
