// One shape for every way to launch a kernel.
#ifndef LAUNCHLINT_SYNTAX_LAUNCHSITE_H
#define LAUNCHLINT_SYNTAX_LAUNCHSITE_H

#include "Platform/RuntimeCalls.h"
#include "clang/AST/Expr.h"
#include <optional>

namespace launchlint {

/// An expression is null where the form lacks it or the code leaves it out.
struct LaunchSite {
  const clang::CallExpr *Call = nullptr;
  const clang::FunctionDecl *Function = nullptr;
  /// The launch function; null for chevrons.
  const RuntimeCall *Api = nullptr;
  /// The `<<<`, or the launch function's name.
  clang::SourceLocation Token;

  const clang::Expr *Kernel = nullptr;
  /// One dim3, or three integers for the driver.
  llvm::ArrayRef<const clang::Expr *> Grid;
  llvm::ArrayRef<const clang::Expr *> Block;
  const clang::Expr *SharedBytes = nullptr;
  const clang::Expr *Stream = nullptr;
  /// The pointer to a struct that holds the four above.
  const clang::Expr *Config = nullptr;

  /// The kernel's arguments, one by one or as an array of `void *`.
  llvm::ArrayRef<const clang::Expr *> Arguments;
  const clang::Expr *ArgumentArray = nullptr;

  bool usesChevrons() const { return Api == nullptr; }
  /// Its kernel is then a field of the struct, which Kernel points to.
  bool isGraphNode() const {
    return Api && Api->Layout.Kernel == LaunchLayout::Absent;
  }
  bool setsLastError() const {
    return !Api || Api->Error == ErrorChannel::LastError;
  }
  /// The last argument that is written, of those that configure the launch.
  const clang::Expr *lastSetting() const;
};

/// The unqualified name that \p Callee spells, resolved or not.
llvm::StringRef calleeName(const clang::Expr *Callee);

/// Whether the call is what Clang made of the settings between chevrons.
bool configuresLaunch(const clang::CallExpr &Call);

std::optional<LaunchSite> matchLaunch(const clang::CallExpr &Call,
                                      const clang::FunctionDecl &Function);

} // namespace launchlint

#endif
