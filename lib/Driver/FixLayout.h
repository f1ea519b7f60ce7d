// Lays out the lines that fixes write, with Clang's formatter.
#ifndef LAUNCHLINT_DRIVER_FIXLAYOUT_H
#define LAUNCHLINT_DRIVER_FIXLAYOUT_H

#include "Driver/FileStyle.h"
#include "Driver/Fixer.h"

namespace launchlint {

class FixLayout {
public:
  /// Replaces the edits with others that also lay out what they touch.
  void layOut(const std::string &File, FileChange &Change);

  /// What is wrong with each .clang-format that could not be used.
  std::set<std::string> Problems;

private:
  std::map<std::string, FileStyle> Styles;
};

} // namespace launchlint

#endif
