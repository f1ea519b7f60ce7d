file(GLOB CoreSources CONFIGURE_DEPENDS Target/*.cpp Launch/*.cpp Flow/*.cpp Kernel/*.cpp Fix/*.cpp Rules/*.cpp)
add_library(LaunchLintCore STATIC ${CoreSources})
target_link_libraries(LaunchLintCore PUBLIC LaunchLintFlags)
# Clang's AST headers are most of each file's compile time.
target_precompile_headers(LaunchLintCore PRIVATE <clang/AST/ASTContext.h> <clang/AST/Attr.h>
  <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h> <clang/AST/StmtCXX.h> <clang/Analysis/CFG.h>
  <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h> <llvm/IR/ConstantRange.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/JSON.h>)
