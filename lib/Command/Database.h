// A compile_commands.json, from nvcc or any other compiler.
#ifndef LAUNCHLINT_COMMAND_DATABASE_H
#define LAUNCHLINT_COMMAND_DATABASE_H

#include "Command/CompileCommand.h"
#include <map>

namespace launchlint {

constexpr llvm::StringLiteral DatabaseName = "/compile_commands.json";

struct DatabaseEntry {
  std::string Directory;
  std::vector<std::string> Command;

  llvm::Expected<CompileFlags> flags(FileReader Read) const;
  /// Whether it says `-x cu`, which makes a source of a file of any name.
  bool forcesCuda() const;
};

/// By the real path of each file. A file can be compiled several times.
using Database = std::map<std::string, std::vector<DatabaseEntry>, std::less<>>;

/// A relative directory in \p Text starts at \p Folder.
llvm::Expected<Database> parseDatabase(llvm::StringRef Text,
                                       llvm::StringRef Folder);
/// \p Path is the file or its folder.
llvm::Expected<Database> readDatabase(llvm::StringRef Path, FileReader Read);
/// The database in \p Root or in a build folder near its top, or "".
std::string findDatabase(llvm::StringRef Root);

} // namespace launchlint

#endif
