#include "Program/SourceText.h"
#include "Rules/Rule.h"

using namespace clang;

namespace launchlint {

static bool isStream(const ValueDecl *Named) {
  const QualType Pointee =
      Named->getType().getNonReferenceType()->getPointeeType();
  const RecordDecl *Record =
      Pointee.isNull() ? nullptr : Pointee->getAsRecordDecl();
  return Record && Record->getName() == "CUstream_st" &&
         !Named->isInvalidDecl() && !Named->getName().empty();
}

/// Whether the local stream exists at the launch, going by the calls between.
static bool isLive(const VarDecl &Stream, const LaunchSite &Site) {
  bool Live = Stream.hasInit();
  StringRef Callee;
  for (const Token &T : llvm::drop_begin(tokensOf(
           {Stream.getLocation(), Site.Token}, Stream.getASTContext()))) {
    const StringRef Word =
        T.is(tok::raw_identifier) ? T.getRawIdentifier() : "";
    if (Word == Stream.getName())
      Live = Callee != "cudaStreamDestroy";
    Callee = Word.empty() ? Callee : Word;
  }
  return Live;
}

static const ValueDecl *streamAtHand(Inspection &I) {
  const FunctionDecl &Function = *I.Site.Function;
  const ParentMap &Parents = I.Known.Edit.parentsIn(Function);
  const Stmt *S = I.Site.Call;
  for (const Stmt *Parent = nullptr; (Parent = Parents.getParent(S));
       S = Parent)
    for (const Stmt *Earlier : llvm::make_range(
             Parent->child_begin(), llvm::find(Parent->children(), S)))
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Earlier))
        for (const Decl *D : Declarations->decls())
          if (const auto *Local = dyn_cast<VarDecl>(D);
              Local && isStream(Local) && isLive(*Local, I.Site))
            return Local;
  if (const auto *Parameter = llvm::find_if(Function.parameters(), isStream);
      Parameter != Function.param_end())
    return *Parameter;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isInstance() && !Method->getParent()->isLambda())
    for (const FieldDecl *Field : Method->getParent()->fields())
      if (isStream(Field))
        return Field;
  return nullptr;
}

std::optional<Fault> checkDefaultStream(Inspection &I) {
  if (I.Site.Stream || I.Site.Config)
    return std::nullopt;
  const ValueDecl *Stream = streamAtHand(I);
  if (!Stream)
    return std::nullopt;
  Fault Found = I.fault(
      llvm::formatv("launch leaves out the stream '{0}' and goes to the "
                    "default stream; it is not ordered with the work in '{0}', "
                    "nor captured with it",
                    Stream->getName()),
      {});
  Found.Notes.push_back({Stream->getLocation(), "the stream is declared here"});
  const auto Last =
      I.Site.Form == LaunchForm::Chevrons && I.Site.Token.isFileID()
          ? I.Known.Edit.rangeOf(I.Site.lastSetting()->getSourceRange())
          : std::nullopt;
  if (Last)
    Found.Repair =
        Fix{"pass the stream",
            false,
            {FixItHint::CreateInsertion(Last->getEnd(),
                                        (I.Site.SharedBytes ? ", " : ", 0, ") +
                                            Stream->getNameAsString())}};
  return Found;
}

} // namespace launchlint
