// Functions with a backward pass of their own.
#pragma once
#include "operators.h"

namespace torch::autograd {

using Variable = Tensor;
using variable_list = std::vector<Tensor>;
using tensor_list = std::vector<Tensor>;

struct AutogradContext {
  std::unordered_map<std::string, IValue> saved_data;
  void save_for_backward(variable_list), mark_dirty(const variable_list &),
      mark_non_differentiable(const variable_list &),
      set_materialize_grads(bool);
  variable_list get_saved_variables() const;
  bool needs_input_grad(size_t) const;
};

template <class Derived> struct Function {
  // Being constexpr, it is followed into the project's forward.
  template <class Self = Derived, class... Arguments>
  static constexpr auto apply(Arguments &&...arguments)
      -> decltype(Self::forward(nullptr,
                                static_cast<Arguments &&>(arguments)...)) {
    return Self::forward(currentContext(),
                         static_cast<Arguments &&>(arguments)...);
  }

private:
  static AutogradContext *currentContext();
};

LAUNCHLINT_FUNCTIONS(variable_list, grad)
LAUNCHLINT_FUNCTIONS(void, backward, increment_version)
LAUNCHLINT_FUNCTIONS(Tensor, make_variable)
LAUNCHLINT_FUNCTIONS(CppFunction, autogradNotImplementedFallback)

} // namespace torch::autograd
