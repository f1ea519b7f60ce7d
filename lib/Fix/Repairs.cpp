#include "Fix/Repairs.h"
#include "Platform/Shapes.h"
#include "Program/Program.h"
#include "Program/SourceText.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace launchlint {

static std::optional<FixItHint>
rewriteAxis(const Editor &Edit, const LaunchSite &Site, unsigned Axis,
            llvm::function_ref<std::string(StringRef)> Change) {
  if (const Expr *Written = writtenAxis(Site, Axis)) {
    const std::string Size = Edit.operandText(Written);
    return Size.empty() ? std::nullopt : Edit.replace(Written, Change(Size));
  }
  const std::string Grid = Edit.repeatableText(gridVariableOf(Site)).str();
  if (Grid.empty())
    return std::nullopt;
  std::array Sizes{Grid + ".x", Grid + ".y", Grid + ".z"};
  Sizes[Axis] = Change(Sizes[Axis]);
  return Edit.replace(Site.Grid.front(),
                      "dim3(" + llvm::join(Sizes, ", ") + ")");
}

std::optional<Fix> clampGrid(const Editor &Edit, const LaunchSite &Site,
                             unsigned Axis, uint64_t Limit) {
  const auto Hint = rewriteAxis(Edit, Site, Axis, [&](StringRef Size) {
    return llvm::isDigit(Size.front())
               ? std::to_string(Limit)
               : llvm::formatv("({0} > {1} ? {1} : {0})", Size, Limit).str();
  });
  if (!Hint)
    return std::nullopt;
  return Fix{llvm::formatv("clamp grid.{0} to {1}; the kernel's grid-stride "
                           "loop covers the rest",
                           axisName(Axis), Limit),
             false,
             {*Hint}};
}

std::optional<Fix> divideGrid(const Editor &Edit, const LaunchSite &Site,
                              unsigned Axis, uint64_t Width) {
  const auto Hint = rewriteAxis(Edit, Site, Axis, [&](StringRef Size) {
    return llvm::formatv("({0} + {1}) / {2}", Size, Width - 1, Width).str();
  });
  return Hint ? std::optional(
                    Fix{"divide the grid by the block", false, {*Hint}})
              : std::nullopt;
}

std::optional<Fix> skipWhenEmpty(const Editor &Edit, const LaunchSite &Site,
                                 unsigned Axis) {
  std::string Size = Edit.operandText(writtenAxis(Site, Axis));
  if (const std::string Grid = Edit.repeatableText(gridVariableOf(Site)).str();
      Size.empty() && !Grid.empty())
    Size = Grid + "." + axisName(Axis);
  Edits Guard = Size.empty()
                    ? Edits()
                    : Edit.guard(Site.Call, *Site.Function, Size + " > 0");
  return Guard.empty()
             ? std::nullopt
             : std::optional(Fix{"skip the launch when there is nothing to do",
                                 false, std::move(Guard)});
}

std::optional<Fix> roundGridUp(const Editor &Edit, const LaunchSite &Site,
                               const Expr *Quotient) {
  const auto *Division = dyn_cast_or_null<BinaryOperator>(Quotient);
  // A helper's division has other users.
  const SourceRange Body = Site.Function->getSourceRange();
  if (!Division || Division->getOpcode() != BO_Div ||
      !Division->getType()->isIntegerType() ||
      Division->getOperatorLoc().isMacroID() ||
      !Body.fullyContains(Division->getOperatorLoc()))
    return std::nullopt;
  const std::string Count = Edit.operandText(Division->getLHS());
  const std::string Divisor = Edit.operandText(Division->getRHS());
  const auto Hint = Count.empty() || Divisor.empty()
                        ? std::nullopt
                        : Edit.replace(Division->getLHS(),
                                       "(" + Count + " + " + Divisor + " - 1)");
  return Hint ? std::optional(Fix{"round the grid up", false, {*Hint}})
              : std::nullopt;
}

/// Whether the launch names the kernel in a way that needs no deduction.
static bool namesOneFunction(const Expr *Kernel) {
  const auto *Name = dyn_cast<DeclRefExpr>(Kernel->IgnoreParenCasts());
  if (!Name || Name->hadMultipleCandidates())
    return false;
  const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
  const TemplateArgumentList *Arguments =
      Function ? Function->getTemplateSpecializationArgs() : nullptr;
  return !Arguments || Arguments->size() == Name->getNumTemplateArgs();
}

std::optional<Fix> addOptIn(const Editor &Edit, const LaunchSite &Site) {
  const StringRef Kernel = Edit.repeatableText(Site.Kernel);
  const StringRef Bytes = Edit.repeatableText(Site.SharedBytes);
  if (Kernel.empty() || Bytes.empty() || !namesOneFunction(Site.Kernel) ||
      isDeviceOnly(*Site.Function))
    return std::nullopt;
  Edits OptIn = Edit.insertBefore(
      Site.Call, *Site.Function,
      llvm::formatv("{0}FuncSetAttribute({1}, "
                    "{0}FuncAttributeMaxDynamicSharedMemorySize, {2});",
                    platformName("cuda", Site.Function->getASTContext()),
                    Kernel, Bytes)
          .str());
  return OptIn.empty()
             ? std::nullopt
             : std::optional(Fix{"opt the kernel in to this much shared memory",
                                 true, std::move(OptIn)});
}

std::optional<Fix> addLaunchBounds(const Editor &Edit,
                                   const FunctionDecl &Kernel,
                                   uint64_t Threads) {
  const FunctionDecl *Pattern = Kernel.getTemplateInstantiationPattern();
  const FunctionDecl *Written = (Pattern ? Pattern : &Kernel)->getDefinition();
  if (!Written || Kernel.hasAttr<CUDALaunchBoundsAttr>())
    return std::nullopt;
  const auto Name = Edit.rangeOf(Written->getQualifier()
                                     ? Written->getQualifierLoc().getBeginLoc()
                                     : Written->getLocation());
  if (!Name || Written->getLocation().isMacroID())
    return std::nullopt;
  const std::string Bounds =
      "__launch_bounds__(" + std::to_string(Threads) + ")";
  // A launch elsewhere with a larger block would then be rejected.
  return Fix{"add " + Bounds + ", so that the compiler uses fewer registers",
             false,
             {FixItHint::CreateInsertion(Name->getBegin(), Bounds + " ")}};
}

std::optional<Fix> swapGridAndBlock(const Editor &Edit,
                                    const LaunchSite &Site) {
  if (Site.Grid.size() != 1)
    return std::nullopt;
  const ASTContext &Context = Site.Function->getASTContext();
  const Expr *Grid = Site.Grid.front();
  const Expr *Block = Site.Block.front();
  const auto First =
      Edit.replace(Grid, textOf(Block->getSourceRange(), Context));
  const auto Second =
      Edit.replace(Block, textOf(Grid->getSourceRange(), Context));
  if (!First || !Second)
    return std::nullopt;
  return Fix{"swap the grid and the block", false, {*First, *Second}};
}

std::optional<Fix> constructDim3(const Editor &Edit, const Expr *Comma) {
  const auto *Parens = dyn_cast<ParenExpr>(Comma->IgnoreImpCasts());
  const auto Range = Parens && Parens->getBeginLoc().isFileID()
                         ? Edit.rangeOf(Parens->getSourceRange())
                         : std::nullopt;
  if (!Range)
    return std::nullopt;
  return Fix{"construct a dim3",
             false,
             {FixItHint::CreateInsertion(Range->getBegin(), "dim3")}};
}

std::optional<Fix> passStream(const Editor &Edit, const LaunchSite &Site,
                              StringRef Stream) {
  const auto Last = Site.usesChevrons() && Site.Token.isFileID()
                        ? Edit.rangeOf(Site.lastSetting()->getSourceRange())
                        : std::nullopt;
  if (!Last)
    return std::nullopt;
  return Fix{"pass the stream",
             false,
             {FixItHint::CreateInsertion(
                 Last->getEnd(),
                 ((Site.SharedBytes ? ", " : ", 0, ") + Stream).str())}};
}

std::optional<Fix> passCurrentStream(const Editor &Edit,
                                     const LaunchSite &Site) {
  // HIP's names for PyTorch's streams differ from one version to the next.
  std::optional<Fix> Passed =
      isHip(Site.Function->getASTContext())
          ? std::nullopt
          : passStream(Edit, Site, "at::cuda::getCurrentCUDAStream()");
  if (!Passed)
    return std::nullopt;
  Passed->Edits =
      Edit.including({"ATen/cuda/CUDAContext.h", "c10/cuda/CUDAStream.h"},
                     *Site.Function, std::move(Passed->Edits));
  return Passed->Edits.empty() ? std::nullopt : Passed;
}

} // namespace launchlint
