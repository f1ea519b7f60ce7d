// Questions about types, safe to ask of code with errors.
#ifndef LAUNCHLINT_SYNTAX_TYPES_H
#define LAUNCHLINT_SYNTAX_TYPES_H

#include "Symbolic/Term.h"
#include "clang/AST/ASTContext.h"

namespace launchlint {

/// The term type for values of \p Type; pointers count as integers.
IntType intTypeOf(clang::QualType Type, const clang::ASTContext &Context);

/// The canonical type that the class declares.
clang::QualType typeOf(const clang::TagDecl *Class);

/// The enumeration that \p Type is, or null.
const clang::EnumDecl *enumOf(clang::QualType Type);

/// In bytes; 0 for a type that has no size, where Clang would crash.
int64_t sizeOf(clang::QualType Type, const clang::ASTContext &Context);

/// Of a bit-field; 0 if it did not parse.
uint64_t bitWidthOf(const clang::FieldDecl &Field);

/// The field of \p Type with this name, or null.
const clang::FieldDecl *fieldNamed(clang::QualType Type, llvm::StringRef Name);

/// The type of what a pointer, or a pointer to a member, leads to; may be null.
clang::QualType functionTypeOf(const clang::Expr &Callee);

bool isDim3(clang::QualType Type);
/// Whether the type is the result of a CUDA library call.
bool isStatus(clang::QualType Type);
/// Whether it is a stream's handle, or a reference to one.
bool isStream(clang::QualType Type);

/// Whether it is PyTorch's tensor, or a library's template that holds some.
bool holdsTensors(clang::QualType Type);
/// Whether it is one of PyTorch's guards that set the current device.
bool isDeviceGuard(const clang::RecordDecl &Class);

} // namespace launchlint

#endif
