// Places in the source.
#ifndef LAUNCHLINT_IR_LOCATION_H
#define LAUNCHLINT_IR_LOCATION_H

#include "launchlint/Finding.h"

namespace launchlint {

namespace ir {
/// What a module holds in a table, and refers to by its index when stored.
struct Entity {
  uint32_t Index = 0;
};

struct File : Entity {
  /// The real path.
  std::string Path;
  /// Of the bytes that were read; 0 for a system header.
  uint64_t Hash = 0;
  bool IsSystem = false;
  /// It is the file that was parsed, and no header of it.
  bool IsMain = false;

  auto fields() { return std::tie(Path, Hash, IsSystem, IsMain); }
};
} // namespace ir

/// What a macro's own text spells stands where the macro is used.
struct Location {
  const ir::File *File = nullptr;
  uint32_t Line = 0;
  uint32_t Column = 0;

  bool isValid() const { return File != nullptr; }
  bool isInMainFile() const { return File && File->IsMain; }
  bool isInProject() const { return File && !File->IsSystem; }
  /// False for two files.
  bool isBefore(const Location &Other) const {
    return File == Other.File &&
           std::pair(Line, Column) < std::pair(Other.Line, Other.Column);
  }
  Place place() const {
    return File ? Place{File->Path, Line, Column} : Place();
  }
  bool operator==(const Location &) const = default;
  /// Only for the places of one module.
  bool operator<(const Location &Other) const {
    return File == Other.File
               ? isBefore(Other)
               : !File || (Other.File && File->Index < Other.File->Index);
  }
  auto fields() { return std::tie(File, Line, Column); }
};

struct LocationRange {
  Location First, Last;

  bool contains(const Location &At) const {
    return At.isValid() && At.File == First.File && !At.isBefore(First) &&
           !Last.isBefore(At);
  }
  auto fields() { return std::tie(First, Last); }
};

} // namespace launchlint

#endif
