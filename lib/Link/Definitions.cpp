// The linker's part that finds what a declaration stands for.
#include "Link/Program.h"
#include "Support/Portable.h"

using namespace llvm;

namespace launchlint {

using ir::Function;

bool mayBeSame(const Function &A, const Function &B) {
  if (A.Id == 0 || B.Id == 0)
    return &A == &B;
  return A.QualifiedName == B.QualifiedName &&
         A.Parameters.size() == B.Parameters.size() &&
         (A.Signature == B.Signature || A.Signature == 0 || B.Signature == 0);
}

bool standsFor(const Function &Method, const Function &Base) {
  return isSame(Method, Base) ||
         any_of(Method.Overrides,
                [&](const Function *Each) { return isSame(*Each, Base); });
}

bool mayBeNamed(const Function &Named, StringRef Name) {
  StringRef Qualified = Named.QualifiedName;
  return Name.contains(':')
             ? Qualified.consume_back(Name) &&
                   (Qualified.empty() || Qualified.ends_with(":"))
             : Named.identifier() == Name;
}

const Program::Index &Program::indexOf(const ir::Module &In) {
  const auto [Slot, IsNew] = Indices.try_emplace(&In);
  Index &Made = Slot->second;
  if (!IsNew)
    return Made;
  for (const Function *Each : In.Definitions) {
    if (!Each->Kernel)
      Made.Defined[Each->identifier()].push_back(Each);
    for (const Function *Callee : Each->Names.Callees)
      Made.Users[Callee->identifier()].insert(Each);
    for (const StringRef Name : Each->Names.Unresolved)
      Made.Users[unqualified(Name)].insert(Each);
  }
  for (const Function &Each : In.all<Function>())
    if (Each.Kernel) {
      Made.Kernels[Each.Id] = &Each;
      if (Each.has(Function::Defined))
        Made.Defined[Each.identifier()].push_back(&Each);
    }
  return Made;
}

ArrayRef<const Function *> Program::named(StringRef Name,
                                          const ir::Module &In) {
  const auto &Defined = indexOf(In).Defined;
  const auto Found = Defined.find(Name);
  return Found == Defined.end() ? ArrayRef<const Function *>() : Found->second;
}

/// A project can hold many programs that reuse a name; the nearest is meant.
Definitions Program::findNearest(const Subject &Sought, const ir::Module &From,
                                 BodyTest Matches, BodyTest IsEnough,
                                 StringRef First) {
  Definitions Result;
  bool IsDone = false;
  const auto Add = [&](const ir::Module &In) {
    for (const Function *Each : named(Sought.Identifier, In))
      if ((&In == &From || Each->Id != 0) && Matches(*Each)) {
        Result.Bodies.push_back(Each);
        IsDone |= IsEnough && IsEnough(*Each);
      }
  };
  Add(From);
  if (!Result.Bodies.empty())
    return Result;
  std::vector<std::string> Candidates = Files.definersOf(Sought, From.path());
  const auto Closeness = [&](const std::string &File) {
    return closeness(File, From.path());
  };
  stable_sort(Candidates, [&](const std::string &A, const std::string &B) {
    return std::pair(Closeness(A), A == First) >
           std::pair(Closeness(B), B == First);
  });
  Doubt Failed;
  for (ArrayRef<std::string> Left = Candidates; !Left.empty() && !IsDone;) {
    // One file may settle it. If not, their number doubles in each round.
    const size_t Most =
        IsEnough ? Candidates.size() - Left.size() + 1 : SIZE_MAX;
    const ArrayRef<std::string> Nearest =
        Left.take_front(Most).take_while([&](const std::string &File) {
          return Closeness(File) == Closeness(Left.front());
        });
    Left = Left.drop_front(Nearest.size());
    for (const ir::Module *In : Files.load(Nearest, ""))
      Add(*In);
    for (const std::string &File : Nearest)
      Failed = Failed ? Failed : Files.failureOf(File, Sought.Identifier);
    IsDone |= !Result.Bodies.empty() && !Left.empty() &&
              Closeness(Left.front()) != Closeness(Nearest.front());
  }
  if (Result.Bodies.empty())
    Result.Unsure = Failed;
  return Result;
}

static Subject subjectOf(const Function &Declared) {
  Subject Sought{Declared.identifier().str()};
  if (!Declared.scope().empty())
    Sought.Scopes.push_back(Declared.scope().str());
  return Sought;
}

const Definitions &Program::definitionsOf(const Function &Declared) {
  const auto [Slot, IsNew] = ByDeclaration.try_emplace(&Declared);
  if (IsNew && Declared.has(Function::Defined))
    Slot->second.Bodies = {&Declared};
  else if (IsNew && Declared.Id != 0 && !Declared.has(Function::System))
    Slot->second = findNearest(
        subjectOf(Declared), *Declared.Owner,
        [&](const Function &Each) { return mayBeSame(Each, Declared); });
  return Slot->second;
}

Definitions Program::definitionsOf(StringRef Name, const ir::Module &From,
                                   BodyTest IsEnough, StringRef First) {
  return findNearest(
      {unqualified(Name).str()}, From,
      [&](const Function &Each) { return mayBeNamed(Each, Name); }, IsEnough,
      First);
}

const Function *Program::definitionOf(const Function &Declared) {
  const auto Exact =
      filtered(definitionsOf(Declared).Bodies, [&](const Function *Each) {
        return Each->Instance == Declared.Instance &&
               (Each == &Declared || !Each->has(Function::Templated));
      });
  // If two places are as near, neither is believed.
  return !Exact.empty() &&
                 all_of(Exact,
                        [&](const Function *Each) {
                          return Each->At.place() == Exact.front()->At.place();
                        })
             ? Exact.front()
             : nullptr;
}

ArrayRef<const Function *> Program::overridersOf(const Function &Method) {
  const auto [Slot, IsNew] = Overriders.try_emplace(&Method);
  if (!IsNew)
    return Slot->second;
  Subject Sought = subjectOf(Method);
  Sought.IsVirtual = true;
  std::vector<const ir::Module *> Modules =
      Files.load(Files.definersOf(Sought, Method.Owner->path()), "");
  Modules.push_back(Method.Owner);
  for (const ir::Module *In : Modules)
    for (const Function *Each : named(Method.identifier(), *In))
      if (any_of(Each->Overrides, [&](const Function *Base) {
            return mayBeSame(*Base, Method);
          }))
        Slot->second.push_back(Each);
  return Slot->second;
}

const Function &Program::canonical(const Function &Kernel) {
  return *Canonical.try_emplace(Kernel.key(), &Kernel).first->second;
}

const Function *Program::inPass(const Function &Kernel,
                                const ir::Module &Pass) {
  if (Kernel.Id != 0)
    return indexOf(Pass).Kernels.lookup(Kernel.Id);
  const auto Found = find_if(Pass.all<Function>(), [&](const Function &Each) {
    return Each.Kernel &&
           Each.Kernel->MangledName == Kernel.Kernel->MangledName;
  });
  return Found == Pass.all<Function>().end() ||
                 Kernel.Kernel->MangledName.empty()
             ? nullptr
             : &*Found;
}

const Function &Program::kernelOf(const Function &Kernel) {
  if (const Function *Known = Kernels.lookup(&Kernel); Known || !Kernel.Kernel)
    return *(Known ? Known : &Kernel);
  const Function *Found =
      Kernel.Owner == &Home ? &Kernel : inPass(Kernel, Home);
  Found = Found ? Found : &Kernel;
  // A later pass may have been made for an instance that the others lack.
  bool Seeks = Found->Kernel->BodyMayDiffer || Found->Kernel->BoundsMayDiffer ||
               isUnread(*Found);
  for (const ir::Module *Pass : DevicePasses)
    if (const Function *Seen = Seeks ? inPass(*Found, *Pass) : nullptr;
        Seen && Seen->has(Function::Defined)) {
      Found = Seen;
      Seeks = isUnread(*Found);
    }
  if (const Function *Defined = definitionOf(*Found);
      Defined && Defined->Kernel)
    Found = Defined;
  return *(Kernels[&Kernel] = Found);
}

std::optional<ir::Declared<uint64_t>> Program::boundOf(const Function &Kernel) {
  const Function &Defined = kernelOf(Kernel);
  if (!Defined.Kernel)
    return std::nullopt;
  std::optional<ir::Declared<uint64_t>> Least = Defined.Kernel->MostThreads;
  const auto LimitOf = [](const auto &Bound) {
    return Bound ? Bound->Of : UINT64_MAX;
  };
  bool IsFirst = true;
  for (const ir::Module *Pass : DevicePasses)
    if (const Function *Seen = inPass(Defined, *Pass))
      if (const auto &Bound = Seen->Kernel->MostThreads;
          std::exchange(IsFirst, false) ||
          (LimitOf(Bound) < LimitOf(Least)) != AnyPassSuffices)
        Least = Bound;
  if (const ir::Platform &Own = Defined.Owner->Platform;
      Own.IsHip && Own.DefaultBound && !Defined.Kernel->IsBounded &&
      Defined.has(Function::Defined))
    return ir::Declared<uint64_t>{*Own.DefaultBound, {}};
  return Least;
}

std::vector<const ir::Module *> Program::usersOf(StringRef Name,
                                                 StringRef Definer) {
  return Files.load(Files.usersOf({Name.str(), Definer.str()}), Name);
}

std::vector<const ir::Variable *>
Program::declarationsOf(const ir::Variable &Global) {
  std::vector<const ir::Variable *> All{&Global};
  if (Global.Id != 0)
    for (const ir::Module *In : usersOf(Global.Name, Global.Owner->path()))
      for (const ir::Variable &Each : In->all<ir::Variable>())
        if (Each.Id == Global.Id && &Each != &Global)
          All.push_back(&Each);
  return All;
}

const ir::Variable *Program::constantOf(const ir::Variable &Global,
                                        bool Thoroughly) {
  using ir::Variable;
  const bool IsConst = Global.has(Variable::Const);
  if (Global.has(Variable::Volatile) ||
      (Global.has(Variable::OnDevice) && !IsConst))
    return nullptr;
  if (IsConst && Global.Initialiser)
    return &Global;
  const ir::Module &Own = *Global.Owner;
  // Whoever uses a library may set its variables.
  if (Global.Id != 0 &&
      (!Thoroughly || (!IsConst && !Own.HasMain &&
                       Files.programOf(Own.path()) != ProgramKind::Whole)))
    return nullptr;
  const Variable *Defined = nullptr;
  for (const Variable *Each : declarationsOf(Global)) {
    // A write may hide in code that did not parse.
    if (!IsConst && (Each->has(Variable::Written) || Each->Owner->HasErrors))
      return nullptr;
    if (Each->Initialiser &&
        (!Defined || closeness(Each->Owner->path(), Own.path()) >
                         closeness(Defined->Owner->path(), Own.path())))
      Defined = Each;
  }
  return Defined;
}

std::vector<const Function *> Program::writersOf(const ir::Variable &Global) {
  std::vector<const Function *> Writers;
  for (const ir::Variable *Each : declarationsOf(Global))
    if (Each->has(ir::Variable::Written))
      copy_if(Each->Owner->Definitions, std::back_inserter(Writers),
              [&](const Function *User) {
                return is_contained(User->Names.GlobalsWritten, Each);
              });
  return Writers;
}

bool Program::mayBeRegistered(const ir::Variable &Global) {
  return any_of(declarationsOf(Global), [](const ir::Variable *Each) {
    return Each->has(ir::Variable::MayBeRegistered);
  });
}

} // namespace launchlint
