// Answers the linker's questions from the project, and keeps a list of them. A
// verdict holds for as long as their answers stay the same.
#ifndef LAUNCHLINT_DRIVER_PROJECTCATALOGUE_H
#define LAUNCHLINT_DRIVER_PROJECTCATALOGUE_H

#include "Store/ModuleStore.h"
#include "Workspace/Related.h"

namespace launchlint {

struct Inquiry {
  enum class Topic : uint8_t {
    Users,
    Definers,
    MacroWords,
    Program,
    Modules,
    Vouching
  };
  Topic Kind = Topic::Users;
  Subject About;
  std::string File;
  /// The file gets the guessed macros even if only its headers test them.
  bool IsThorough = false;

  auto operator<=>(const Inquiry &) const = default;
  auto fields() { return std::tie(Kind, About, File, IsThorough); }
};

/// Each with a digest of its answer.
using Inquiries = std::map<Inquiry, uint64_t>;

/// The project under one set of guessed macros.
class ProjectCatalogue : public Catalogue {
public:
  ProjectCatalogue(Workspace &Project, ModuleStore &Parses,
                   RelatedFiles &Related, MacroSet Guessed)
      : Project(Project), Parses(Parses), Related(Related),
        Guessed(std::move(Guessed)) {}

  std::vector<std::string> usersOf(const Subject &Used) override {
    return ask({Inquiry::Topic::Users, Used}).Words;
  }
  std::vector<std::string> definersOf(const Subject &Sought,
                                      llvm::StringRef User) override {
    return ask({Inquiry::Topic::Definers, Sought, User.str()}).Words;
  }
  std::optional<std::vector<std::string>>
  wordsOfMacro(llvm::StringRef Name) override;
  ProgramKind programOf(llvm::StringRef File) override;
  std::vector<const ir::Module *> load(llvm::ArrayRef<std::string> Files,
                                       llvm::StringRef Name) override;
  Doubt failureOf(llvm::StringRef File, llvm::StringRef Name) override;

  /// Whether the user vouches that the function's callers read the error.
  bool vouchesFor(llvm::StringRef File, llvm::StringRef Function) {
    return ask({Inquiry::Topic::Vouching, {Function.str()}, File.str()}).IsYes;
  }

  /// Whether the project still gives these answers. It parses nothing.
  bool stillAnswers(const Inquiries &Earlier);

  /// The module that is being judged, which stands for its file.
  const ir::Module *Home = nullptr;
  Inquiries Asked;
  /// The units that the answers came from.
  llvm::SetVector<const Unit *> Consulted;
  /// These files get the guessed macros even if only their headers test them.
  std::set<std::string> Confirming;

private:
  struct Answer {
    std::vector<std::string> Words;
    bool IsYes = false;
    ProgramKind Program = ProgramKind::Library;
    std::vector<const Unit *> Units;
    uint64_t Digest = 0;
  };

  const Answer &ask(const Inquiry &Question) {
    return *answer(Question, /*MayParse=*/true);
  }
  const Answer *answer(const Inquiry &Question, bool MayParse);
  std::vector<const Unit *> unitsOf(llvm::StringRef File, bool Thoroughly);
  const ir::Module &moduleOf(const Unit &Each);
  bool findModules(const Inquiry &Question, bool MayParse, Answer &Into);

  Workspace &Project;
  ModuleStore &Parses;
  RelatedFiles &Related;
  const MacroSet Guessed;
  std::map<Inquiry, Answer> Answers;
  llvm::DenseMap<const Unit *, std::unique_ptr<ir::Module>> Modules;
};

} // namespace launchlint

#endif
