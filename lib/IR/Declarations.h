// Variables, functions and launch sites.
#ifndef LAUNCHLINT_IR_DECLARATIONS_H
#define LAUNCHLINT_IR_DECLARATIONS_H

#include "IR/Instructions.h"
#include "Platform/RuntimeCalls.h"
#include "launchlint/Target.h"

namespace launchlint::ir {

class Module;

/// What a note can speak of.
struct Declaration : Entity {
  enum class Role : uint8_t {
    Local,
    Parameter,
    Global,
    StaticLocal,
    Field,
    Enumerator,
    Function
  };

  Role Is = Role::Local;
  /// "" if it has none. For a function also "operator()" or "~Name".
  llvm::StringRef Name;
  Location At;
  /// Of a function, its result.
  TypeRef Type;
  /// The same in every module; 0 if only its own can name it.
  uint64_t Id = 0;
  const Module *Owner = nullptr;

  /// Equal for the declarations of one thing.
  const void *key() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it is only compared.
    return Id != 0 ? reinterpret_cast<const void *>(Id) : this;
  }
};

struct Variable : Declaration {
  enum Flag : uint16_t {
    /// It, or its elements.
    Const = 1 << 0,
    Volatile = 1 << 1,
    System = 1 << 2,
    Shared = 1 << 3,
    /// __device__ or __constant__.
    OnDevice = 1 << 4,
    MayBeManaged = 1 << 5,
    /// Some function of its module may write it.
    Written = 1 << 6,
    /// A function of its module that registers host memory may pass it on.
    MayBeRegistered = 1 << 7,
    /// A parameter that one test reads, and nothing else, parsed or not.
    OnlyTested = 1 << 8,
    /// The size of a shared variable depends on the target.
    SizeVaries = 1 << 9,
    /// A local that the compiler may build in its function's result.
    Returned = 1 << 10,
  };

  uint16_t Flags = 0;
  /// Its type as it is written, if it is a parameter or its address is taken.
  llvm::StringRef TypeName;
  /// Returns its first value, or the default of a field or a parameter that a
  /// library leaves to it; may be null.
  const Function *Initialiser = nullptr;
  /// For a field: its class, and the next field if that has the same type.
  TypeRef Class;
  const Variable *Twin = nullptr;
  /// For a field: the bytes of its class that come before it.
  int64_t Offset = 0;
  /// Nothing unless it is a bit-field.
  std::optional<uint64_t> Bits;
  /// For a shared variable: how many more bytes it may have than its type.
  uint64_t UncountedBytes = 0;

  bool has(Flag Which) const { return (Flags & Which) != 0; }
  auto fields() {
    return std::tie(Is, Name, At, Type, Id, Flags, TypeName, Initialiser, Class,
                    Twin, Offset, Bits, UncountedBytes);
  }
};

template <typename Value> struct Declared {
  Value Of;
  Location At;

  auto fields() { return std::tie(Of, At); }
};

/// What the attributes of a kernel say, and what its text names. A number is
/// left out if the GPU's pass may see another.
struct KernelTraits {
  /// From __launch_bounds__: its first and its third argument.
  std::optional<Declared<uint64_t>> MostThreads, MostClusterBlocks;
  /// From __cluster_dims__, and from __block_size__.
  std::optional<Declared<Shape>> Cluster, Block;
  bool IsBounded = false;
  /// False only if neither it nor what it calls names one.
  bool MayUseShared = false, MayUseGridGroup = false;
  /// The GPU's pass may see other bounds, or another body.
  bool BoundsMayDiffer = false, BodyMayDiffer = false;
  /// It is an instance beyond the budget, and has no body. Those that were read
  /// tell whether it may use static shared memory.
  bool IsUnread = false, MayUseStaticShared = false;
  /// Under which the compiler reports its resources, or "".
  llvm::StringRef MangledName;
  /// Before which __launch_bounds__ can go.
  Excerpt Name;

  auto fields() {
    return std::tie(MostThreads, MostClusterBlocks, Cluster, Block, IsBounded,
                    MayUseShared, MayUseGridGroup, BoundsMayDiffer,
                    BodyMayDiffer, IsUnread, MayUseStaticShared, MangledName,
                    Name);
  }
};

/// What a function does that matters to a launch.
enum Effect : uint8_t {
  Launches = 1,
  ReadsError = 2,
  /// Opts a kernel in, or begins or ends a capture.
  OptsIn = 4,
  /// Calls a function of the project whose body is not in its module.
  CallsUnseen = 8,
  /// Calls through a pointer, or takes the address of such a function.
  UsesPointers = 16,
  RegistersMemory = 32,
  /// Makes a device guard, or asks for another current device.
  SetsDevice = 64,
  /// Calls something that did not resolve.
  CallsUnresolved = 128,
};
/// The effects for which a function is followed however large it is.
constexpr unsigned Relevant = Launches | ReadsError | OptsIn;

/// What a call of Thrust or CUB does with the error of a rejected launch. In
/// all but the first case the error is gone afterwards.
enum class ErrorUse : uint8_t { None, Drops, MayThrow, Returns, Throws };

struct Site;

/// What a function's body names, as far as one can ask without running it.
struct Uses {
  /// The project's functions that it calls, with a body in its module or not.
  std::vector<const Function *> Callees;
  /// Those whose address it takes, and its lambdas.
  std::vector<const Function *> Mentioned;
  /// The names of the callees that did not parse, or that only an instance
  /// would resolve.
  std::vector<llvm::StringRef> Unresolved;
  /// The Ids of the function types that it calls through pointers.
  std::vector<uint64_t> Pointers;
  std::vector<const Variable *> GlobalsWritten;
  /// The members of its object that a method may change; nothing if it may hand
  /// out the whole object.
  std::optional<std::vector<const Variable *>> MembersWritten;
  std::vector<const Site *> Sites;

  auto fields() {
    return std::tie(Callees, Mentioned, Unresolved, Pointers, GlobalsWritten,
                    MembersWritten, Sites);
  }
};

struct Function : Declaration {
  enum Flag : uint64_t {
#define LAUNCHLINT_FUNCTION_FLAG(Name, Bit) Name = uint64_t{1} << (Bit),
#include "IR/FunctionFlags.def"
  };

  uint64_t Flags = 0;
  /// Its scopes and its name, without template arguments and inline namespaces.
  llvm::StringRef QualifiedName;
  /// For a message, with template arguments.
  llvm::StringRef DisplayName;
  /// The Id of its template's parameter list, or 0 if that did not parse.
  uint64_t Signature = 0;
  /// A digest of its template arguments, or 0.
  uint64_t Instance = 0;
  /// Its own type; only for the project's, and for a library's `operator()`.
  TypeRef Prototype;
  std::vector<const Variable *> Parameters;
  /// Of a method.
  TypeRef Class;
  /// The function in which a lambda stands.
  const Function *Enclosing = nullptr;
  /// The function in which a method's local class stands.
  const Function *Around = nullptr;
  /// All the methods that it overrides.
  std::vector<const Function *> Overrides;
  /// The kernels among its template arguments.
  std::vector<const Function *> GivenKernels;
  LocationRange Extent;
  Location Instantiated;
  std::unique_ptr<KernelTraits> Kernel;

  // For a library's function:
  ErrorUse TakesError = ErrorUse::None;
  /// Its first template argument, if that is a number.
  std::optional<uint64_t> FirstNumber;
  /// The class of which it makes an object, and the constructor that it calls;
  /// or the deleter or destructor with which it lets go of one.
  TypeRef Makes;
  const Function *Delegate = nullptr;

  // For a definition:
  /// Its own and those of all that it calls or mentions in its module.
  uint8_t Effects = 0;
  /// The number of statements and expressions in the body.
  unsigned Size = 0;
  Uses Names;
  /// If it takes tensors: the line break and the indentation that go after its
  /// opening brace, and where that is.
  Excerpt BodyStart;
  IncludePlace Includes;

  bool has(Flag Which) const { return (Flags & Which) != 0; }
  bool does(unsigned Mask) const { return (Effects & Mask) != 0; }
  /// Null if its module has none.
  const Body *body() const;
  /// The function in which a lambda stands, at any depth; or else itself.
  const Function &outermost() const {
    return Enclosing ? Enclosing->outermost() : *this;
  }
  /// The name of a CUDA function without its per-thread-stream suffix.
  llvm::StringRef apiName() const { return withoutStreamSuffix(Name); }
  /// The identifier by which the text names it: for a constructor or an
  /// operator, its class.
  llvm::StringRef identifier() const;
  /// The class or the namespace that declares that identifier, or "".
  llvm::StringRef scope() const;
  bool isInNamespace(llvm::StringRef Wanted) const;
  bool takesTensors() const;

  auto fields() {
    return std::tie(Is, Name, At, Type, Id, Flags, QualifiedName, DisplayName,
                    Signature, Instance, Prototype, Parameters, Class,
                    Enclosing, Around, Overrides, GivenKernels, Extent,
                    Instantiated, Kernel, TakesError, FirstNumber, Makes,
                    Delegate, Effects, Size, Names, BodyStart, Includes);
  }
};

/// A launch in one instance of its function.
struct Site : Entity {
  const WrittenLaunch *Written = nullptr;
  const Function *In = nullptr;
  /// The launch function's name; "" for chevrons.
  llvm::StringRef ApiName;
  /// Makes the launch on its own, so that only constants are known.
  const Function *Alone = nullptr;
  /// The use of the macro that holds it, or else its start.
  Location Start;
  bool HasStream = false, HasConfig = false, UsesResult = false;
  /// False if only an exception or a dropped label leads to it.
  bool IsInGraph = false;

  /// Null for chevrons.
  const RuntimeCall *api() const {
    return ApiName.empty() ? nullptr : findLaunchCall(ApiName);
  }
  /// Its kernel is then a field of the struct that configures it.
  bool isGraphNode() const {
    return api() && api()->Layout.Kernel == LaunchLayout::Absent;
  }
  bool setsLastError() const {
    return !api() || api()->Error == ErrorChannel::LastError;
  }
  auto fields() {
    return std::tie(Written, In, ApiName, Alone, Start, HasStream, HasConfig,
                    UsesResult, IsInGraph);
  }
};

} // namespace launchlint::ir

#endif
