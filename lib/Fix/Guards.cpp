#include "Fix/Guards.h"
#include "Fix/MacroUse.h"
#include "Platform/Shapes.h"
#include "Program/Program.h"
#include "Program/SourceText.h"
#include "Program/Types.h"
#include "Support/Portable.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {

static std::string textOfSize(const Editor &Edit, const LaunchSite &Site,
                              Limited Size) {
  if (Size == Limited::SharedBytes)
    return Edit.operandText(Site.SharedBytes);
  if (Size <= Limited::GridZ) {
    const auto Axis = static_cast<unsigned>(Size);
    const std::string Grid = Edit.repeatableText(gridVariableOf(Site)).str();
    return Grid.empty() ? Edit.operandText(writtenAxis(Site, Axis))
                        : Grid + "." + axisName(Axis);
  }
  const Expr *Block = Site.Block.size() == 1
                          ? Site.Block.front()->IgnoreUnlessSpelledInSource()
                          : nullptr;
  std::string Text = Edit.operandText(Block);
  if (Text.empty() || !isDim3(Block->getType()))
    return Text;
  return llvm::formatv(
      Size == Limited::BlockZ ? "{0}.z" : "1ull * {0}.x * {0}.y * {0}.z", Text);
}

/// Whether the macro fails when its one argument is false, which tells it from
/// one that takes a status.
static bool assertsTruth(const MacroInfo &Macro, Preprocessor &PP,
                         unsigned Depth = 0) {
  if (!Macro.isFunctionLike() || Macro.getNumParams() != 1 ||
      Macro.isVariadic() || Depth > 2)
    return false;
  const auto Words = filtered(
      Macro.tokens(), [](const Token &T) { return T.isNot(tok::l_paren); });
  return llvm::any_of(
      llvm::zip(Words, llvm::drop_begin(Words)), [&](const auto &Pair) {
        const auto &[Before, Argument] = Pair;
        const IdentifierInfo *Callee = Before.getIdentifierInfo();
        if (Argument.getIdentifierInfo() != Macro.params().front())
          return false;
        const MacroInfo *Inner = Callee ? PP.getMacroInfo(Callee) : nullptr;
        return Before.is(tok::exclaim) ||
               (Callee && Callee->getName() == "assert") ||
               (Inner && assertsTruth(*Inner, PP, Depth + 1));
      });
}

/// The same for a macro that hands its argument to a function as a bool.
static bool passesBool(const MacroInfo &Macro, const DeclContext &User) {
  if (Macro.getNumParams() != 1 || Macro.isVariadic() || Macro.tokens_empty() ||
      !Macro.tokens().front().is(tok::identifier))
    return false;
  const DeclarationName Callee = Macro.tokens().front().getIdentifierInfo();
  for (const DeclContext *Scope = User.getEnclosingNamespaceContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Function = Scope->getRedeclContext()
                                   ->lookup(Callee)
                                   .find_first<FunctionDecl>())
      return Function->getNumParams() != 0 &&
             Function->getParamDecl(0)->getType()->isBooleanType();
  return false;
}

/// The shortest name among the project's assertion macros that are valid at the
/// launch, or "".
static StringRef assertionMacroAt(const LaunchSite &Site, SourceLocation Loc,
                                  bool MayThrow, Preprocessor &PP) {
  StringRef Best;
  // Reading a macro may load others, and so change the table.
  for (const IdentifierInfo *Identifier :
       llvm::to_vector(llvm::make_first_range(PP.macros()))) {
    const StringRef Name = Identifier->getName();
    const MacroInfo *Macro = Name.contains("ASSERT") || Name.contains("CHECK")
                                 ? macroAt(*Identifier, Loc, PP)
                                 : nullptr;
    if (!Macro ||
        PP.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc()) ||
        !(assertsTruth(*Macro, PP) || passesBool(*Macro, *Site.Function)))
      continue;
    const MacroShape Shape = shapeOf(Name, Loc, PP).value_or(MacroShape());
    if (!Shape.Leaves && !Shape.Breaks && (!Shape.Throws || MayThrow) &&
        (Best.empty() ||
         std::pair(Name.size(), Name) < std::pair(Best.size(), Best)))
      Best = Name;
  }
  return Best;
}

std::optional<Fix> assertWithin(const Editor &Edit, const LaunchSite &Site,
                                Preprocessor *Macros, Limited Size,
                                uint64_t Limit) {
  const std::string Text = textOfSize(Edit, Site, Size);
  if (Text.empty())
    return std::nullopt;
  const SourceLocation Loc =
      Site.Function->getASTContext().getSourceManager().getFileLoc(Site.Token);
  const bool IsHost = Macros && !mayRunOnDevice(*Site.Function);
  const bool MayThrow = Edit.mayThrowAt(Site);
  const StringRef Torch =
      usesStableAbi(Macros) ? "STD_TORCH_CHECK" : "TORCH_CHECK";
  const bool HasTorch = IsHost && shapeOf(Torch, Loc, *Macros) && MayThrow;
  const StringRef Own = HasTorch ? Torch
                        : IsHost
                            ? assertionMacroAt(Site, Loc, MayThrow, *Macros)
                            : "";
  Edits Guard = Edit.insertBefore(
      Site.Call, *Site.Function,
      llvm::formatv(
          "{0}({1} <= {2}{3});", Own.empty() ? "assert" : Own, Text, Limit,
          HasTorch ? ", \"the input is too large for this launch\"" : "")
          .str());
  if (Own.empty())
    Guard = Edit.including({"assert.h", "cassert"}, *Site.Function,
                           std::move(Guard));
  if (Guard.empty())
    return std::nullopt;
  return Fix{"assert the limit before the launch", false, std::move(Guard)};
}

std::optional<Fix> addDeviceGuard(const Editor &Edit, const FunctionDecl &Entry,
                                  StringRef Data) {
  StringRef Tensor;
  for (const ParmVarDecl *Parameter : Entry.parameters())
    if (const QualType Type = Parameter->getType().getNonReferenceType();
        holdsTensors(Type) &&
        !isa<ClassTemplateSpecializationDecl>(Type->getAsCXXRecordDecl()) &&
        (Tensor.empty() || Data.split('.').first == Parameter->getName()))
      Tensor = Parameter->getName();
  Edits Guard =
      Tensor.empty() || isHip(Entry.getASTContext())
          ? Edits()
          : Edit.insertAtStart(Entry, ("const at::cuda::OptionalCUDAGuard "
                                       "deviceGuard(at::device_of(" +
                                       Tensor + "));")
                                          .str());
  Guard = Edit.including({"c10/cuda/CUDAGuard.h"}, Entry, std::move(Guard));
  if (Guard.empty())
    return std::nullopt;
  return Fix{("make the GPU of '" + Tensor + "' the current one").str(), false,
             std::move(Guard)};
}

} // namespace launchlint
