// What the declaration of a kernel or a variable says.
#ifndef LAUNCHLINT_PROGRAM_DECLARATION_H
#define LAUNCHLINT_PROGRAM_DECLARATION_H

#include "launchlint/Target.h"
#include "clang/AST/Decl.h"

namespace launchlint {

template <typename Type> struct Declared {
  Type Value;
  clang::SourceLocation Loc;
};

/// From __launch_bounds__. Nothing if the GPU's pass may see another number.
std::optional<Declared<uint64_t>>
maxThreadsOf(const clang::FunctionDecl &Kernel);
/// From __cluster_dims__, likewise.
std::optional<Declared<Shape>> clusterOf(const clang::FunctionDecl &Kernel);
/// The most blocks in a cluster, from the third argument of __launch_bounds__.
std::optional<Declared<uint64_t>>
maxClusterOf(const clang::FunctionDecl &Kernel);
/// From __block_size__, which takes the place of the launch's block.
std::optional<Declared<Shape>> blockOf(const clang::FunctionDecl &Kernel);

/// Whether the variable may be __managed__. True if in doubt.
bool mayBeManaged(const clang::VarDecl &Variable);

/// The name under which the compiler reports the kernel's resources, or "".
std::string mangledNameOf(const clang::FunctionDecl &Kernel);
/// The name for a message, with template arguments.
std::string displayNameOf(const clang::FunctionDecl &Function);

/// Whether the code, or a constant or function that it names, is chosen by the
/// preprocessor and so may differ in the GPU's pass.
bool mayDifferOnDevice(const clang::Stmt *Code,
                       const clang::ASTContext &Context);

} // namespace launchlint

#endif
