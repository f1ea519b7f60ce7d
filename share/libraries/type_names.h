// The libraries' types that a file may name before a parenthesis, as in
// at::Half(1). Nothing is declared on demand for these: a function of the same
// name would hide the type or make it ambiguous.
#pragma once

#define LAUNCHLINT_TYPE_ArrayRef ,
#define LAUNCHLINT_TYPE_BFloat16 ,
#define LAUNCHLINT_TYPE_CppFunction ,
#define LAUNCHLINT_TYPE_DataPtr ,
#define LAUNCHLINT_TYPE_DataType ,
#define LAUNCHLINT_TYPE_Device ,
#define LAUNCHLINT_TYPE_DeviceGuard ,
#define LAUNCHLINT_TYPE_DeviceIndex ,
#define LAUNCHLINT_TYPE_DeviceType ,
#define LAUNCHLINT_TYPE_Dict ,
#define LAUNCHLINT_TYPE_DimVector ,
#define LAUNCHLINT_TYPE_Dtype ,
#define LAUNCHLINT_TYPE_Error ,
#define LAUNCHLINT_TYPE_Float8_e4m3fn ,
#define LAUNCHLINT_TYPE_Float8_e5m2 ,
#define LAUNCHLINT_TYPE_Generator ,
#define LAUNCHLINT_TYPE_Half ,
#define LAUNCHLINT_TYPE_IValue ,
#define LAUNCHLINT_TYPE_IntArrayRef ,
#define LAUNCHLINT_TYPE_IntList ,
#define LAUNCHLINT_TYPE_Layout ,
#define LAUNCHLINT_TYPE_List ,
#define LAUNCHLINT_TYPE_MemoryFormat ,
#define LAUNCHLINT_TYPE_NoGradGuard ,
#define LAUNCHLINT_TYPE_OptionalDeviceGuard ,
#define LAUNCHLINT_TYPE_RegisterOperators ,
#define LAUNCHLINT_TYPE_Scalar ,
#define LAUNCHLINT_TYPE_ScalarType ,
#define LAUNCHLINT_TYPE_SmallVector ,
#define LAUNCHLINT_TYPE_Status ,
#define LAUNCHLINT_TYPE_Storage ,
#define LAUNCHLINT_TYPE_Stream ,
#define LAUNCHLINT_TYPE_SymInt ,
#define LAUNCHLINT_TYPE_SymIntArrayRef ,
#define LAUNCHLINT_TYPE_Tensor ,
#define LAUNCHLINT_TYPE_TensorArg ,
#define LAUNCHLINT_TYPE_TensorList ,
#define LAUNCHLINT_TYPE_TensorOptions ,
#define LAUNCHLINT_TYPE_TensorShape ,
#define LAUNCHLINT_TYPE_arg ,
#define LAUNCHLINT_TYPE_class_ ,
#define LAUNCHLINT_TYPE_complex ,
#define LAUNCHLINT_TYPE_intrusive_ptr ,
#define LAUNCHLINT_TYPE_optional ,
#define LAUNCHLINT_TYPE_string_view ,

// Expands F(x, name) unless the name is above, when its comma shifts the
// choice.
#define LAUNCHLINT_UNLESS_TYPE(F, x, name)                                     \
  LAUNCHLINT_THIRD_OF(LAUNCHLINT_TYPE_##name, LAUNCHLINT_NOTHING, F, )(x, name)
#define LAUNCHLINT_THIRD_OF(...) LAUNCHLINT_THIRD(__VA_ARGS__)
#define LAUNCHLINT_THIRD(first, second, third, ...) third
#define LAUNCHLINT_NOTHING(...)
