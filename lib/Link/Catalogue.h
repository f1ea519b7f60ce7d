// All that the linker asks about the files of a project.
#ifndef LAUNCHLINT_LINK_CATALOGUE_H
#define LAUNCHLINT_LINK_CATALOGUE_H

#include "IR/Module.h"
#include <set>

namespace launchlint {

/// A function or a variable, as a search of the text can find its users.
struct Subject {
  std::string Identifier;
  /// The file that defines it, or "".
  std::string Definer;
  /// A user must know one of these classes or namespaces, if there are any.
  std::vector<std::string> Scopes;
  /// Methods of other classes may override it.
  bool IsVirtual = false;

  auto operator<=>(const Subject &) const = default;
  auto fields() { return std::tie(Identifier, Definer, Scopes, IsVirtual); }
};

/// How a file relates to the `main` functions of its project.
enum class ProgramKind : uint8_t {
  /// None is near it.
  Library,
  /// Several may call into it.
  Shared,
  /// It is part of one program, so the project shows all its callers.
  Whole,
};

/// Each answer depends on the project alone, and not on earlier questions. This
/// one knows no file.
class Catalogue {
public:
  virtual ~Catalogue() = default;

  /// The files that may use it. The first are the likeliest, and the cheapest.
  virtual std::vector<std::string> usersOf(const Subject &) { return {}; }
  /// The source files that may define what \p User means by it, nearest first.
  virtual std::vector<std::string> definersOf(const Subject &,
                                              llvm::StringRef /*User*/) {
    return {};
  }
  /// The words that the project's definitions of a macro call, if it has any.
  virtual std::optional<std::vector<std::string>>
  wordsOfMacro(llvm::StringRef) {
    return std::nullopt;
  }
  virtual ProgramKind programOf(llvm::StringRef /*File*/) {
    return ProgramKind::Library;
  }

  /// The modules of these files, in the configurations that compile their uses
  /// of \p Name. They live as long as the catalogue.
  virtual std::vector<const ir::Module *>
  load(llvm::ArrayRef<std::string> /*Files*/, llvm::StringRef /*Name*/) {
    return {};
  }
  /// Set if a file that was loaded could not be analysed, though \p Name there
  /// matters.
  virtual Doubt failureOf(llvm::StringRef /*File*/, llvm::StringRef /*Name*/) {
    return {};
  }
};

/// How many leading folders two paths share; most for the same file.
inline size_t closeness(llvm::StringRef A, llvm::StringRef B) {
  return A == B
             ? SIZE_MAX
             : std::count(
                   A.begin(),
                   std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first,
                   '/');
}

} // namespace launchlint

#endif
