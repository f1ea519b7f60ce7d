// The linker's part that finds who may call a function.
#include "Link/Program.h"
#include "Support/Budget.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

/// Nothing if a call of \p Declared cannot lead to \p Callee.
std::optional<Caller::Way> Program::wayTo(const Function &Callee,
                                          const Function &Declared) {
  using enum Caller::Way;
  if (&Declared == &Callee)
    return Callee.has(Function::Virtual) ? Virtual : Direct;
  for (const Function *Base : Callee.Overrides)
    if (mayBeSame(*Base, Declared))
      return Base->Instance == Declared.Instance ? Virtual : Alike;
  if (Declared.has(Function::Defined) && !Declared.has(Function::Virtual))
    return Declared.At.place() == Callee.At.place() ? std::optional(Sibling)
                                                    : std::nullopt;
  if (Callee.Id == 0 || Declared.Id == 0 ||
      Declared.QualifiedName != Callee.QualifiedName ||
      Declared.Parameters.size() != Callee.Parameters.size())
    return std::nullopt;
  const auto &Bodies = definitionsOf(Declared).Bodies;
  // Files can see one type in two ways, as when a header is missing.
  if (Bodies.empty())
    return Alike;
  if (none_of(Bodies, [&](const Function *Each) {
        return Each->At.place() == Callee.At.place();
      }))
    return std::nullopt;
  if (!isSame(Declared, Callee) || Callee.has(Function::Templated))
    return definitionOf(Declared) ? Sibling : Alike;
  return Callee.has(Function::Virtual) ? Virtual : Direct;
}

/// No name leads to such calls. Those that matter read the error, set the
/// device, or use the pointer's variable.
void Program::addPointerCalls(const ir::Module &Taker, const Function &Callee,
                              CallerSearch &Search) {
  SmallSetVector<const ir::Module *, 8> Modules;
  Modules.insert(Callee.Owner);
  Modules.insert(&Taker);
  SmallVector<StringRef> Signs{"DeviceGuard", "OptionalDeviceGuard",
                               "CUDAGuard", "OptionalCUDAGuard"};
  for (const RuntimeCall &Api : runtimeCalls())
    if (isErrorRead(Api.Name))
      Signs.push_back(Api.Name);
  for (const ir::Variable &Global : Taker.all<ir::Variable>()) {
    TypeRef Held = Global.Type;
    while (Held->Kind == ir::TypeKind::Pointer ||
           Held->Kind == ir::TypeKind::Array)
      Held = Held->Element;
    if (Global.Id != 0 && Held == Callee.Prototype)
      Signs.push_back(Global.Name);
  }
  for (const StringRef Sign : Signs)
    for (const ir::Module *In : usersOf(Sign))
      Modules.insert(In);
  std::vector<const Function *> Indirect;
  for (const ir::Module *In : Modules)
    copy_if(In->Definitions, std::back_inserter(Indirect),
            [&](const Function *Each) {
              return is_contained(Each->Names.Pointers, Callee.Prototype->Id);
            });
  // As with names, the nearest are taken to be in the same program.
  const auto ClosenessOf = [&](const Function *Each) {
    return closeness(Each->Owner->path(), Taker.path() + "/");
  };
  size_t Best = 0;
  for (const Function *Each : Indirect)
    Best = std::max(Best, ClosenessOf(Each));
  for (const Function *Each : Indirect)
    if (ClosenessOf(Each) + 1 >= Best && Each != &Callee)
      Search.Found.push_back({Each, Caller::Way::Pointer});
}

void Program::seekUsersOf(const Function &Named, CallerSearch &Search) {
  Subject Sought{
      Named.identifier().str(), Named.At.place().File, {Named.scope().str()}};
  for (const Function *Base : Named.Overrides)
    Sought.Scopes.push_back(Base->scope().str());
  if (is_contained(Sought.Scopes, ""))
    Sought.Scopes.clear();
  if (!Search.Sought.insert(Sought).second)
    return;
  const std::vector<std::string> Users = Files.usersOf(Sought);
  Search.Files.insert(Search.Files.begin(), Users.rbegin(), Users.rend());
}

/// A file that calls a header's function has its own copy, and need not name
/// what that calls.
void Program::seeThrough(const Function &Wrapper, CallerSearch &Search) {
  SetVector<const Function *> Wrappers;
  Wrappers.insert(&Wrapper.outermost());
  for (size_t Next = 0; Next < Wrappers.size(); ++Next) {
    const Function &Each = *Wrappers[Next];
    if (Each.At.isInMainFile() && !Each.Owner->IsHeader)
      continue;
    seekUsersOf(Each, Search);
    for (const Function *User :
         indexOf(*Each.Owner).Users.lookup(Each.identifier()))
      Wrappers.insert(&User->outermost());
  }
}

static bool isUnused(const Function &User) {
  const Function &Outer = User.outermost();
  return (!Outer.At.isInMainFile() || Outer.Owner->IsHeader) &&
         !Outer.has(Function::Open) && !Outer.has(Function::HasCallers) &&
         !Outer.has(Function::AddressTaken);
}

void Program::addCallersIn(const ir::Module &In, const Function &Callee,
                           CallerSearch &Search) {
  if (!Search.Read.insert(&In))
    return;
  const StringRef Name = Callee.identifier();
  const auto IsCallee = [&](const Function &Each) {
    return Each.At.place() == Callee.At.place();
  };
  const auto MayBeMeant = [&](StringRef Called) {
    return unqualified(Called) == Name &&
           any_of(make_pointee_range(
                      definitionsOf(Called, In, IsCallee, Callee.Owner->path())
                          .Bodies),
                  IsCallee);
  };
  const auto &Users = indexOf(In).Users;
  const auto Named = Users.find(Name);
  for (const Function *User : Named == Users.end()
                                  ? ArrayRef<const Function *>()
                                  : Named->second.getArrayRef()) {
    if (User == &Callee)
      continue;
    const size_t Before = Search.Found.size();
    for (const Function *Declared : User->Names.Callees)
      if (Declared->Name == Callee.Name)
        if (const std::optional<Caller::Way> How = wayTo(Callee, *Declared))
          Search.Found.push_back({User,
                                  *How != Caller::Way::Sibling &&
                                          !Declared->has(Function::Defined) &&
                                          isUnused(*User)
                                      ? Caller::Way::Unused
                                      : *How,
                                  Declared});
    if (Callee.has(Function::Open) &&
        (Search.Found.size() != Before ||
         any_of(User->Names.Unresolved, MayBeMeant)))
      seeThrough(*User, Search);
    // The files that instantiate a header's template tell what it calls.
    if ((User->At.isInMainFile() || !User->has(Function::Templated)) &&
        any_of(User->Names.Unresolved, MayBeMeant))
      Search.Found.push_back({User, Caller::Way::Unresolved});
  }
  for (const auto &[Declared, IsBound] : In.AddressUses)
    if (Declared->Name == Callee.Name && wayTo(Callee, *Declared)) {
      Search.IsBound |= IsBound;
      if (!IsBound && !std::exchange(Search.IsAddressTaken, true))
        addPointerCalls(In, Callee, Search);
    }
  for (const auto &[BoundAs, Declared] : In.Bindings)
    if (Search.BoundAs.empty() && Declared->Name == Callee.Name &&
        wayTo(Callee, *Declared))
      Search.BoundAs = BoundAs;
  if (std::ranges::binary_search(In.UnparsedUses, Name))
    Search.Unknown = {Doubt::Cause::Unparsed,
                      ("the error is left to the callers of '" + Name +
                       "', which code that did not parse names")
                          .str()};
}

CallerSearch &Program::searchFor(const Function &Callee) {
  const auto [Slot, IsNew] = Searches.try_emplace(&Callee);
  CallerSearch &Search = Slot->second;
  if (!IsNew)
    return Search;
  Search.IsBound = Callee.has(Function::Bound);
  if (Callee.Enclosing) {
    Search.Found.push_back({Callee.Enclosing, Caller::Way::Encloses, &Callee});
    return Search;
  }
  bool IsOverrider = false;
  for (const Function *Base : Callee.Overrides) {
    IsOverrider |= Base->Id != 0;
    // TensorFlow runs an operator as a binding does, and checks nothing.
    if (Base->has(Function::System) &&
        !Base->QualifiedName.starts_with("tensorflow::"))
      Search.Unknown = {Doubt::Cause::Elsewhere,
                        "the error is left to the library that calls '" +
                            Callee.identifier().str() + "'"};
  }
  addCallersIn(*Callee.Owner, Callee, Search);
  // The file that launches is asked whether others use its header's function.
  if ((Callee.At.isInMainFile() || Callee.has(Function::Open)
           ? Callee.Id != 0 || IsOverrider
           : Callee.Owner == &Home) &&
      !Callee.has(Function::Main))
    seekUsersOf(Callee, Search);
  Search.IsWidelyUsed = Search.Files.size() > limitOf(Tuning::UsersOfObjects);
  return Search;
}

void Program::readMore(const Function &Callee, CallerSearch &Search,
                       size_t Count) {
  std::vector<std::string> Next;
  for (; !Search.Files.empty() && Next.size() < Count; Search.Files.pop_back())
    if (Search.Files.back() != Callee.Owner->path())
      Next.push_back(Search.Files.back());
  for (const ir::Module *In : Files.load(Next, Callee.identifier()))
    addCallersIn(*In, Callee, Search);
  for (const std::string &File : Next)
    if (const Doubt Why = Files.failureOf(File, Callee.identifier()))
      Search.Unknown = Why;
}

bool Program::anyCaller(const Function &Callee,
                        function_ref<bool(const Caller &)> Action) {
  CallerSearch &Search = searchFor(Callee);
  for (size_t Next = 0;; ++Next) {
    // One file may settle it. If not, their number doubles in each round.
    while (Next == Search.Found.size() && !Search.Files.empty())
      readMore(Callee, Search, Search.Read.size());
    if (Next == Search.Found.size())
      return false;
    if (Action(Caller(Search.Found[Next])))
      return true;
  }
}

const CallerSearch &Program::allCallersOf(const Function &Callee) {
  CallerSearch &Search = searchFor(Callee);
  while (!Search.Files.empty())
    readMore(Callee, Search, Search.Files.size());
  return Search;
}

} // namespace launchlint
