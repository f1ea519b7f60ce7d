// All that a model can see of a run, and all that it can do to it.
#ifndef LAUNCHLINT_MODELS_CALLCONTEXT_H
#define LAUNCHLINT_MODELS_CALLCONTEXT_H

#include "Engine/Library.h"
#include "Engine/Memory.h"
#include "Engine/Run.h"
#include "Models/DeviceModel.h"

namespace launchlint {

/// The current path's memory, and the values of the code that is running.
class RunContext {
public:
  RunContext(Interpreter &I, DeviceModel &Device);

  Value read(const Region *Place) const;
  void write(const Region *Place, Value Content);
  Value load(const Term *Address, TypeRef Type) const;
  /// Unlike an assignment in the code, this leaves no note.
  void store(const Term *Address, TypeRef Type, Value Content);
  void havoc(const Term *T, Provenance From, bool Escapes);

  Value valueOf(ir::ValueId Id);
  const ir::Instruction &instruction(ir::ValueId Id) const;
  Value convert(Value From, IntType To, Location Loc = {});
  Axes axesOf(Value Dim3, TypeRef Type);
  const Term *compare(Op Kind, const Term *A, const Term *B);
  const Term *distance(const Term *First, const Term *Last);

  /// The run may set this kernel's limit of shared memory; null for any kernel.
  void noteOptIn(const ir::Function *Kernel);
  /// Adds the stack and the path to \p Reached, records it, and returns the
  /// launch's status.
  Value recordLaunch(LaunchState Reached, const ir::Instruction &Code);
  /// A call of the runtime is made, whose status may replace the last error.
  void noteRuntimeCall(Location Loc);
  bool isInKernel() const;
  bool isTrial() const;
  /// \p Which is as for the instruction of that name.
  Value coordinate(int64_t Which);
  /// Whether a destructor is running whose call the compiler may leave out, as
  /// it does for an object that is returned.
  bool mayBeElided() const;
  Program &program() const;
  /// Whether the running function's file, or one that calls it, calls the
  /// runtime in this role.
  bool calls(CallRole Role) const;
  RunLog &log();

  TermPool &Pool;

  /// For making regions, and for taking values apart.
  Memory &Store;
  DeviceModel &Device;

protected:
  Interpreter &I;
};

class CallContext : public RunContext {
public:
  CallContext(Interpreter &I, DeviceModel &Device, const Invocation &Call)
      : RunContext(I, Device), Call(Call) {}

  /// Not for a model that also serves undeclared calls.
  const ir::Function &callee() const { return *Call.Callee; }
  const ir::Instruction &code() const { return *Call.Code; }
  TypeRef type() const { return Call.Code->Type; }
  Location loc() const { return Call.Loc; }
  /// The address of a method's object, and its class.
  const Term *object() const { return Call.This; }
  TypeRef objectType() const { return Call.Callee->Class; }

  size_t size() const { return Call.Arguments.size(); }
  /// As it is passed: an address if the parameter is a reference.
  Value argument(unsigned Index) const { return Call.Arguments[Index]; }
  /// Loaded, if the parameter is a reference.
  Value value(unsigned Index) const;
  /// The elements of an argument that is a std::initializer_list, as an array.
  /// Empty for any other, and if they are not known.
  Value listAt(unsigned Index) const;
  /// None if there is no such parameter.
  TypeRef parameterType(unsigned Index) const;
  /// Whether the call leaves the argument to its default.
  bool isDefault(unsigned Index) const;

  /// Stores as an assignment at the call does.
  void assign(const Term *Address, TypeRef Type, Value Content);
  /// A kernel makes the step here. The address is null if it is no access.
  void act(const Term *Address, Access Step);
  /// Prints what is believed of the value, if the options ask for that.
  void explain(Value Content);
  /// The arguments are looked at, so that a status among them is used.
  void useArguments();
  /// Havocs what the arguments lead to, and runs the lambdas among them.
  void handOver(Provenance From, bool Escapes);
  /// Passes the arguments on to a function or a lambda.
  Value forwardTo(const Term *Function);
  /// Passes the arguments on to a constructor, for the object at \p Place.
  void construct(const ir::Function &Constructor, const Region *Place);
  /// What `Type()` gives, for a type with no constructor of its own.
  Value defaultValueOf(TypeRef Type);
  void destroy(const Term *Object, TypeRef Type);
  /// Calls a function or a lambda with other arguments.
  void callBack(const Term *Function, const Term *Object,
                llvm::ArrayRef<Value> Arguments);
  /// The functions and lambdas among the arguments run in another thread.
  Value startThread();
  /// The path goes on only where this holds.
  void require(const Term *Condition);
  /// The path ends here.
  Value end();
  /// The program ends here, with this status.
  Value exit(const Term *Status);
  Value readLastError(bool Clears);
  /// The call takes the last error, and reports it.
  void reportLastError();
  /// The same, as far as only a run could tell.
  void mayReportLastError();
  /// The status of a call that waits for the GPU.
  Value synchronise();

  // What a model can return. An empty value leaves the call to the next model.

  /// \p Content, in a temporary if the call gives a reference.
  Value result(Value Content);
  /// The address of a temporary of the call's type.
  Value temporary(Value Content);
  /// For a call with no value.
  Value nothing();
  /// What Clang folds a constexpr call to; may be empty.
  Value fold();
  /// The result of running a small constexpr body; may be empty. No other body
  /// in a library need have been parsed.
  Value follow();
  /// What has to be assumed of a function of which nothing is known.
  Value unknown();
  /// For a function whose results, and whatever it writes, may be anything.
  Value input();
  /// For one that only passes on a part of an input, as a parser does.
  Value extracted();
  /// An input that is never negative.
  Value count();
  /// The one input that the getter of this name gives for \p Object.
  const Term *property(const Term *Object, llvm::StringRef Getter, IntType Type,
                       const Term *Index = nullptr);

private:
  Value unevaluated(Provenance Result, Provenance Written);

  const Invocation &Call;
};

} // namespace launchlint

#endif
