// A model says what one library function does. Each file lists its own.
#ifndef LAUNCHLINT_MODELS_MODEL_H
#define LAUNCHLINT_MODELS_MODEL_H

#include "Models/CallContext.h"

namespace launchlint {

struct ModelRow {
  static constexpr unsigned AnyCount = ~0U;

  /// The end of a qualified name, without inline namespaces. A method's has at
  /// least its class. In each part, one `*` stands for any text; rows with none
  /// are tried first.
  llvm::StringRef Name;
  Value (*Apply)(CallContext &);
  unsigned Arguments = AnyCount;
  /// It also serves calls that did not resolve.
  bool EvenUndeclared = false;
};

llvm::ArrayRef<ModelRow> cudaRuntimeModels();
llvm::ArrayRef<ModelRow> cudaDeviceModels();
llvm::ArrayRef<ModelRow> markerModels();
llvm::ArrayRef<ModelRow> standardClassModels();
llvm::ArrayRef<ModelRow> standardFunctionModels();
llvm::ArrayRef<ModelRow> standardMathModels();
llvm::ArrayRef<ModelRow> tensorModels();

} // namespace launchlint

#endif
