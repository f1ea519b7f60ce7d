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
  /// A method's model needs its object otherwise.
  bool ServesStatic = false;
};

/// Null unless a model has given \p Object this part.
inline const Member *listed(const Term *Object, const HiddenPart &Part) {
  return Object->is(Op::Aggregate) ? findMember(Object, &Part) : nullptr;
}

/// Whether it is `*` or `->`.
inline bool dereferences(const CallContext &Call) {
  return Call.callee().Name == "operator*" ||
         Call.callee().Name == "operator->";
}

/// For a class of plain data, whose methods can be run like the project's.
Value runBody(CallContext &Call);
/// A copy or a move, by construction or by assignment.
Value copyObject(CallContext &Call);
/// Thrust and CUB take the last error, whatever else a call does. The value is
/// empty unless the call returns that error.
Value takeLastError(CallContext &Call);
/// Whether it is a std::string or a std::string_view.
bool isString(TypeRef Type);
Value textOfString(CallContext &Call, Value String);
/// Empty unless the argument is a string or points to characters.
Value textOfArgument(CallContext &Call, unsigned Index);
Value stringOf(TermPool &Pool, Value Text);
/// With no content, it holds nothing.
Value optionalOf(TermPool &Pool, Value Content);
Value arrayOf(TermPool &Pool, llvm::ArrayRef<Value> Elements);
Value vectorOf(TermPool &Pool, llvm::ArrayRef<Value> Elements);
/// Nothing unless it is known how many there are.
std::optional<llvm::SmallVector<Value>>
elementsOfVector(CallContext &Call, Value Vector, TypeRef Element);
/// The destructor of a smart pointer.
void destroyOwner(CallContext &Call);
void destroyDeviceVector(CallContext &Call);
/// Whether what the function gives is read off a tensor, and so is an input.
bool belongsToTensors(const ir::Function &Function);

/// In a kernel, notes what the call is to the other threads of the block.
void noteTeamwork(CallContext &Call);
/// The thread's number in its block.
const Term *rankInBlock(CallContext &Call);

llvm::ArrayRef<ModelRow> accessorModels();
llvm::ArrayRef<ModelRow> teamworkModels();
llvm::ArrayRef<ModelRow> cudaRuntimeModels();
llvm::ArrayRef<ModelRow> cudaDeviceModels();
llvm::ArrayRef<ModelRow> deviceBufferModels();
llvm::ArrayRef<ModelRow> groupModels();
llvm::ArrayRef<ModelRow> mapModels();
llvm::ArrayRef<ModelRow> markerModels();
llvm::ArrayRef<ModelRow> outsideWorldModels();
llvm::ArrayRef<ModelRow> ownerModels();
llvm::ArrayRef<ModelRow> stringModels();
llvm::ArrayRef<ModelRow> vectorModels();
llvm::ArrayRef<ModelRow> standardClassModels();
llvm::ArrayRef<ModelRow> standardFunctionModels();
llvm::ArrayRef<ModelRow> standardMathModels();
llvm::ArrayRef<ModelRow> shapeModels();
llvm::ArrayRef<ModelRow> tensorModels();

} // namespace launchlint

#endif
