#include "Syntax/Bindings.h"

using namespace clang;

namespace launchlint {

BindingParts partsOfBinding(ArrayRef<const Expr *> Arguments) {
  BindingParts Found;
  for (SmallVector<const Stmt *> Work(llvm::reverse(Arguments));
       !Work.empty();) {
    const Stmt *Part = Work.pop_back_val();
    const size_t Before = Work.size();
    if (const auto *Text = dyn_cast_or_null<StringLiteral>(Part)) {
      // Text after the function documents it.
      if (Found.Name.empty() && Found.Functions.empty() && Text->isOrdinary()) {
        const StringRef Qualified = Text->getString().split('(').first.trim();
        Found.Name = Qualified.substr(Qualified.rfind(':') + 1);
      }
    } else if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(Part)) {
      Found.Functions.push_back(Lambda);
    } else if (const auto *Name = dyn_cast_or_null<DeclRefExpr>(Part)) {
      for (const TemplateArgumentLoc &Each : Name->template_arguments())
        if (Each.getArgument().getKind() == TemplateArgument::Expression &&
            !Each.getSourceExpression()
                 ->getType()
                 ->isIntegralOrEnumerationType())
          Work.push_back(
              Found.Wrapped.emplace_back(Each.getSourceExpression()));
      if (Work.size() == Before)
        Found.Functions.push_back(Name);
    } else if (Part) {
      llvm::append_range(Work, Part->children());
    }
    std::reverse(Work.begin() + Before, Work.end());
  }
  return Found;
}

} // namespace launchlint
