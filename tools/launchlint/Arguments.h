// The command line.
#ifndef LAUNCHLINT_TOOLS_ARGUMENTS_H
#define LAUNCHLINT_TOOLS_ARGUMENTS_H

#include "Driver/Linter.h"

namespace launchlint {

enum Command : uint8_t {
  Lint = 1,
  Translate = 2,
  Init = 4,
  ShowReport = 8,
  ShowOccupancy = 16,
  ShowLimits = 32,
  Serve = 64,
  Try = 128
};

struct Arguments {
  Command Chosen = Lint;
  WorkspaceOptions Project;
  ScheduleOptions Schedule;
  Shard Part;
  std::string Format = "text";
  std::string Output;
  std::optional<bool> Colour;
  bool Quiet = false;
  bool Statistics = false;
  bool DumpConfig = false;

  bool Affected = false;
  bool UnusedNoLint = false;
  bool AddNoLint = false;
  bool UseBaseline = true;
  std::string Since;

  bool Fix = false;
  bool FixNotes = false;
  bool Diff = false;
  std::string BaselineFile;
  std::string NewBaselineFile;
  /// Nothing for "never".
  std::optional<Level> FailOn = Level::Advice;
  bool RequireComplete = false;
  bool RequireDecided = false;

  /// For `try` and `limits`; and the values of its inputs, by name.
  std::string Function;
  std::map<std::string, std::string> Inputs;

  bool ConfigOnly = false;
  std::string Wheel;

  std::optional<Shape> Block;
  unsigned Registers = 0;
  uint64_t SharedBytes = 0;

  /// The option that asks for information instead of a run, and its value.
  std::string Question;
  std::string Subject;
};

llvm::Expected<Arguments> parseArguments(llvm::ArrayRef<llvm::StringRef> Words);

struct Option {
  llvm::StringRef Name;
  /// What its value is called; "" if it takes none.
  llvm::StringRef Value;
  /// The commands that take it.
  unsigned Commands;
  llvm::StringRef Help;
  llvm::Error (*Store)(Arguments &, llvm::StringRef);
};
llvm::ArrayRef<Option> allOptions();

/// The names of the commands other than Lint.
llvm::ArrayRef<std::pair<llvm::StringRef, Command>> allCommands();

} // namespace launchlint

#endif
