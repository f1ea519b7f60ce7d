// Chooses the instances of a kernel whose bodies are read. A library may have
// hundreds, which differ in little and would take most of the time.
#include "Lower/Entities.h"
#include "Support/Budget.h"

using namespace clang;

namespace launchlint {

/// The last and the first, as lists of sizes go wrong at their ends, and then
/// those halfway between the ones so far.
static std::vector<size_t> spreadOver(size_t Count) {
  llvm::SmallSetVector<size_t, 16> Order;
  for (size_t Parts = 1; Order.size() < Count; Parts *= 2)
    for (size_t Part = 0; Part <= Parts; ++Part)
      Order.insert((Count - 1) * (Parts - Part) / Parts);
  return {Order.begin(), Order.end()};
}

void Entities::lowerWithCallees(const ir::Function &Kernel,
                                ReadInstances &Read) {
  size_t Instructions = 0;
  for (SmallVector<const ir::Function *> Work{&Kernel}; !Work.empty();) {
    const ir::Function *Next = Work.pop_back_val();
    const ir::Body *Body =
        Read.Functions.insert(Next).second ? Next->body() : nullptr;
    if (!Body)
      continue;
    Instructions += Body->Code.size();
    for (const ir::Instruction &Step : Body->Code) {
      Read.NamesStaticShared |= Step.namesStaticShared();
      if (Step.Callee)
        Work.push_back(Step.Callee);
    }
  }
  Read.Instructions +=
      Instructions -
      std::min<size_t>(Instructions, limitOf(Tuning::SmallInstance));
}

bool Entities::readsInstance(const FunctionDecl &Kernel) {
  const FunctionTemplateDecl *Template = Kernel.getPrimaryTemplate();
  if (!Template || Opts.ReadsAllInstances)
    return true;
  const auto [Slot, IsNew] =
      InstancesRead.try_emplace(Template->getCanonicalDecl());
  ReadInstances &Read = Slot->second;
  if (IsNew) {
    SmallVector<const FunctionDecl *> Used;
    for (const FunctionDecl *Each : Template->specializations())
      if (Functions.contains(Each->getCanonicalDecl()) ||
          (Opts.Pass < PassKind::Device && Each->isReferenced()))
        Used.push_back(Each);
    for (const size_t Index : spreadOver(Used.size()))
      if (Read.Instructions <= limitOf(Budget::KernelInstances))
        lowerWithCallees(*functionFor(*Used[Index]), Read);
  }
  ir::Function &Made = *Functions[Kernel.getCanonicalDecl()];
  if (Read.Functions.contains(&Made) ||
      Read.Instructions <= limitOf(Budget::KernelInstances))
    return true;
  Made.Kernel->IsUnread = true;
  Made.Kernel->MayUseStaticShared = Read.NamesStaticShared;
  return false;
}

} // namespace launchlint
