#include "Parse/Observations.h"
#include "Command/Toolchain.h"
#include "Parse/SourceView.h"
#include "Platform/RuntimeCalls.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ModuleFileExtension.h"

using namespace clang;

namespace launchlint {

namespace {

/// A missing header would be fatal, and stop all template instantiation.
class SkipMissingHeaders : public PPCallbacks {
public:
  explicit SkipMissingHeaders(std::vector<std::string> &Names) : Names(Names) {}

  bool FileNotFound(StringRef Name) override {
    Names.push_back(Name.str());
    return true;
  }

private:
  std::vector<std::string> &Names;
};

class RecordSkippedText : public PPCallbacks {
public:
  explicit RecordSkippedText(std::vector<SourceRange> &Ranges)
      : Ranges(Ranges) {}

  void SourceRangeSkipped(SourceRange Range,
                          SourceLocation /*EndifLoc*/) override {
    Ranges.push_back(Range);
  }

private:
  std::vector<SourceRange> &Ranges;
};

struct NoContents : ModuleFileExtensionWriter {
  explicit NoContents(ModuleFileExtension *Owner)
      : ModuleFileExtensionWriter(Owner) {}
  void writeExtensionContents(Sema & /*Semantics*/,
                              llvm::BitstreamWriter & /*Stream*/) override {}
};

} // namespace

StringRef ParseError::missingName() const {
  const StringRef Text = Message;
  return Text.starts_with("use of undeclared identifier") ||
                 Text.starts_with("unknown type name")
             ? Text.split('\'').second.split('\'').first
             : "";
}

/// Whether we chose to precompile the place. The prelude is no choice.
static bool isHoisted(SourceLocation Loc, const SourceManager &SM) {
  // The prelude is included from Clang's own buffer, which has no name.
  for (Loc = SM.getSpellingLoc(Loc);
       Loc.isValid() && SM.isLoadedSourceLocation(Loc) &&
       !SM.getFilename(Loc).empty();
       Loc = SM.getIncludeLoc(SM.getFileID(Loc)))
    if (SM.getFilename(Loc).starts_with(GeneratedFolder))
      return true;
  return false;
}

/// Whether the diagnostic points at a hoisted rival for one of the file's
/// names.
static bool namesARival(const Diagnostic &Info, unsigned Error) {
  const SourceLocation Loc = Info.getLocation();
  if (Loc.isInvalid())
    return false;
  const SourceManager &SM = Info.getSourceManager();
  if (Info.getID() != Error)
    return (Error == diag::err_ovl_ambiguous_call ||
            llvm::is_contained<unsigned>(
                {diag::note_previous_definition,
                 diag::note_previous_declaration,
                 diag::note_ambiguous_candidate, diag::note_previous_use,
                 diag::note_using_decl_target, diag::note_using_decl_conflict},
                Info.getID())) &&
           isHoisted(Loc, SM);
  // A macro with no parameters may have replaced the name.
  if (!SM.isMacroBodyExpansion(Loc))
    return false;
  const CharSourceRange Use = SM.getExpansionRange(Loc);
  return Use.getBegin() == Use.getEnd() && SM.isInSystemMacro(Loc) &&
         !SM.isInSystemHeader(Use.getBegin()) && isHoisted(Loc, SM);
}

void Observations::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                    const Diagnostic &Info) {
  const SourceLocation Loc = Info.getLocation();
  const bool IsFatal = Level == DiagnosticsEngine::Fatal;
  const bool IsError = Level >= DiagnosticsEngine::Error;
  if (IsError)
    LastError = Info.getID();
  else if (Level != DiagnosticsEngine::Note || LastError == 0)
    return;
  // An error in a library has a note here if our code instantiated it.
  ConcernsProject |= IsFatal || Loc.isInvalid() ||
                     !Info.getSourceManager().isInSystemHeader(Loc);
  HasClash |= namesARival(Info, LastError);
  if (!IsError)
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Errors.push_back({Loc, Message.str().str(), IsFatal,
                    Info.getID() == diag::err_pp_hash_error});
}

void Observations::watch(Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<SkipMissingHeaders>(MissingHeaders));
  PP.addPPCallbacks(std::make_unique<RecordSkippedText>(Skipped));
  PP.setTokenWatcher([this, &SM = PP.getSourceManager()](const Token &T) {
    const bool IsLaunch = T.is(tok::lesslessless) ||
                          (T.is(tok::identifier) &&
                           findLaunchCall(T.getIdentifierInfo()->getName()));
    if (IsLaunch && !AfterOperator &&
        !SM.isInSystemHeader(SM.getExpansionLoc(T.getLocation())))
      LaunchTokens.push_back(T.getLocation());
    AfterOperator = T.is(tok::kw_operator);
  });
}

void Observations::noteFiles(const SourceManager &SM) {
  const std::string OwnHeaders = installPrefix() + "/share/launchlint/";
  for (unsigned Index = 0; Index < SM.local_sloc_entry_size(); ++Index) {
    const SrcMgr::SLocEntry &Entry = SM.getLocalSLocEntry(Index);
    if (!Entry.isFile() ||
        Entry.getFile().getFileCharacteristic() != SrcMgr::C_User)
      continue;
    const OptionalFileEntryRef File =
        Entry.getFile().getContentCache().OrigEntry;
    if (File && !File->getName().starts_with(GeneratedFolder) &&
        !File->getName().starts_with(OwnHeaders))
      Files.push_back(SourceLocation::getFromRawEncoding(Entry.getOffset()));
  }
  LocalEnd = SM.getNextLocalOffset();
}

/// The observations are fields of the metadata, each of which ends in a zero.
class Observations::Carrier : public ModuleFileExtension {
public:
  explicit Carrier(Observations &Seen) : Seen(Seen) {}

  ModuleFileExtensionMetadata getExtensionMetadata() const override {
    std::string Text;
    const auto Put = [&](const Twine &Field) { (Text += Field.str()) += '\0'; };
    const auto PutAll = [&](const auto &All, size_t From, const auto &PutOne) {
      Put(Twine(All.size() - From));
      llvm::for_each(ArrayRef(All).drop_front(From), PutOne);
    };
    const auto PutPlace = [&](SourceLocation Loc) {
      Put(Twine(Loc.getRawEncoding()));
    };
    Put(Twine(Seen.LocalEnd));
    Put(Twine(static_cast<int>(Seen.ConcernsProject)));
    PutAll(Seen.Errors, Seen.Inherited.Errors, [&](const ParseError &Error) {
      PutPlace(Error.Loc);
      Put(StringRef(Error.Message).split('\0').first);
      Put(Twine(static_cast<int>(Error.IsDirective)));
    });
    PutAll(Seen.MissingHeaders, Seen.Inherited.MissingHeaders,
           [&](StringRef Name) { Put(Name.split('\0').first); });
    PutAll(Seen.LaunchTokens, Seen.Inherited.LaunchTokens, PutPlace);
    PutAll(Seen.Skipped, Seen.Inherited.Skipped, [&](SourceRange Range) {
      PutPlace(Range.getBegin());
      PutPlace(Range.getEnd());
    });
    PutAll(Seen.Files, Seen.Inherited.Files, PutPlace);
    return {"launchlint", 1, 0, std::move(Text)};
  }

  std::unique_ptr<ModuleFileExtensionWriter>
  createExtensionWriter(ASTWriter & /*Writer*/) override {
    return std::make_unique<NoContents>(this);
  }

  std::unique_ptr<ModuleFileExtensionReader>
  createExtensionReader(const ModuleFileExtensionMetadata &Metadata,
                        ASTReader &Reader, serialization::ModuleFile &From,
                        const llvm::BitstreamCursor & /*Stream*/) override {
    StringRef Rest = Metadata.UserInfo;
    const auto Take = [&] {
      StringRef Field;
      std::tie(Field, Rest) = Rest.split('\0');
      return Field;
    };
    const auto TakeNumber = [&] {
      SourceLocation::UIntTy Number = 0;
      Take().getAsInteger(0, Number);
      return Number;
    };
    const auto TakeAll = [&](auto &All, size_t &Count, const auto &TakeOne) {
      for (auto Left = TakeNumber(); Left != 0; --Left)
        All.push_back(TakeOne());
      Count = All.size();
    };
    // The places in the files below this one are the same for every reader.
    const auto TakePlace = [&, LocalEnd = TakeNumber()] {
      const SourceLocation::UIntTy Raw = TakeNumber();
      const SourceLocation Loc = SourceLocation::getFromRawEncoding(Raw);
      const bool IsOwn = (Raw << 1 >> 1) < LocalEnd;
      return IsOwn ? Reader.TranslateSourceLocation(From, Loc) : Loc;
    };
    Seen.ConcernsProject |= TakeNumber() != 0;
    TakeAll(Seen.Errors, Seen.Inherited.Errors, [&] {
      return ParseError{TakePlace(), Take().str(), false, TakeNumber() != 0};
    });
    TakeAll(Seen.MissingHeaders, Seen.Inherited.MissingHeaders,
            [&] { return Take().str(); });
    TakeAll(Seen.LaunchTokens, Seen.Inherited.LaunchTokens, TakePlace);
    TakeAll(Seen.Skipped, Seen.Inherited.Skipped,
            [&] { return SourceRange{TakePlace(), TakePlace()}; });
    TakeAll(Seen.Files, Seen.Inherited.Files, TakePlace);
    return nullptr;
  }

private:
  Observations &Seen;
};

std::shared_ptr<ModuleFileExtension> Observations::carrier() {
  return std::make_shared<Carrier>(*this);
}

} // namespace launchlint
