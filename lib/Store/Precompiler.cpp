#include "Store/Precompiler.h"
#include "Parse/ParseResult.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include <sys/time.h>

using namespace llvm;

namespace launchlint {

Precompiler::Order Precompiler::orderFor(const Layer &Wanted,
                                         const ParseJob &Reader) const {
  ParseRequest Request = Reader.Request;
  Request.Precompiled = Wanted.Below ? Paths.at(Wanted.Below).value_or("") : "";
  std::vector<std::string> Inputs = Request.Command.Prelude;
  Inputs.push_back(Request.Precompiled);
  std::string Text;
  for (const Hoistable &Each : Wanted.Headers) {
    Text += Each.Directive;
    Inputs.push_back(utohexstr(Each.Identity));
  }
  Inputs.push_back(Text);
  erase_if(Request.Command.Project, [&](StringRef Argument) {
    return Wanted.IsMovable || Argument.starts_with("--i");
  });
  if (Wanted.IsMovable) {
    Request.Directory = "/";
    Request.Generated.clear();
  }
  const std::string Key = Lasting.keyFor(Inputs);
  Request.File = (GeneratedFolder + "/layer-" + Key).str();
  Request.Generated[Request.File] = Text;
  return {&Wanted, std::move(Request), Key};
}

/// The file is its own last dependency, so that damage to it is noticed.
void Precompiler::adopt(const Order &Placed, std::vector<Dependency> Read) {
  const std::string Path = Read.back().Path;
  Read.pop_back();
  append_range(Read, sourcesOf(Placed.Request.Precompiled));
  Paths[Placed.Wanted] = Path;
  Sources[Path] = std::move(Read);
}

bool Precompiler::load(const Order &Placed) {
  Cache &Stored = cacheOf(*Placed.Wanted);
  const std::optional<std::string> Bytes = Stored.load(Placed.Key);
  if (!Bytes)
    return false;
  std::vector<Dependency> Read = unpack(*Bytes, Checkout).Dependencies;
  if (!Stored.areCurrent(Read))
    return false;
  utimes(Read.back().Path.c_str(), nullptr);
  adopt(Placed, std::move(Read));
  return true;
}

void Precompiler::make(ArrayRef<Order> Orders) {
  const auto Write = [&](size_t Index) {
    const ParseRequest &Request = Orders[Index].Request;
    const Cache &Stored = cacheOf(*Orders[Index].Wanted);
    const auto Start = std::chrono::steady_clock::now();
    const auto Files = makeIntrusiveRefCnt<SourceView>();
    const std::string Draft = Stored.pathFor(
        Orders[Index].Key,
        ("." + Twine(sys::Process::getProcessId()) + PrecompiledExtension)
            .str());
    ParseResult Made;
    Made.Failure = toString(precompile(Request, Draft, Files));
    if (Made.Failure.empty() && !Files->refusals().empty())
      Made.Failure = Files->refusals().front();
    // The layers above name this very content, which no other run may replace.
    Dependency Output = probe(Draft, /*WithHash=*/true);
    Output.Path = Stored.pathFor(utohexstr(Output.Hash), PrecompiledExtension);
    if (const std::error_code Code = Made.Failure.empty()
                                         ? sys::fs::rename(Draft, Output.Path)
                                         : sys::fs::remove(Draft))
      Made.Failure = Code.message();
    Made.Dependencies = Files->dependencies();
    Made.Dependencies.push_back(Output);
    errs() << formatv(
                  "precompiled in {0:ms}: {1}{2}\n",
                  std::chrono::steady_clock::now() - Start,
                  join(split(Request.Generated.at(Request.File), '\n'), " "),
                  Made.Failure)
                  .str();
    return pack(Made);
  };
  runInWorkers(Orders.size(), Limits, Write,
               [&](size_t Index, Expected<std::string> Output) {
                 ParseResult Made =
                     Output ? unpack(*Output)
                            : ParseResult{toString(Output.takeError())};
                 if (!Made.Failure.empty())
                   return;
                 cacheOf(*Orders[Index].Wanted)
                     .store(Orders[Index].Key, pack(Made, Checkout));
                 adopt(Orders[Index], std::move(Made.Dependencies));
               });
}

/// Level by level, from the lowest. What rests on a failed layer fails too.
void Precompiler::provide(Wants Wanted) {
  for (size_t Next = 0; Next < Wanted.size(); ++Next)
    if (const auto [Each, Reader] =
            Wanted.begin()[static_cast<ptrdiff_t>(Next)];
        Each->Below)
      Wanted.try_emplace(Each->Below, Reader);
  for (;;) {
    Wanted.remove_if(
        [&](const auto &Each) { return Paths.contains(Each.first); });
    if (Wanted.empty())
      return;
    const auto Ready =
        to_vector(make_filter_range(Wanted, [&](const auto &Each) {
          return !Each.first->Below || Paths.contains(Each.first->Below);
        }));
    std::vector<Order> Orders;
    for (const auto &[Each, Reader] : Ready) {
      Paths[Each] = std::nullopt;
      if (!Each->Below || Paths.at(Each->Below))
        Orders.push_back(orderFor(*Each, *Reader));
    }
    Lasting.provide(
        map_to_vector(Orders, std::mem_fn(&Order::Key)),
        [&](size_t Index) { return load(Orders[Index]); },
        [&](ArrayRef<size_t> Missing) {
          make(map_to_vector<0>(Missing,
                                [&](size_t Index) { return Orders[Index]; }));
        });
  }
}

std::vector<const Layer *> Precompiler::plan(Group &Known,
                                             ArrayRef<ParseJob *> Jobs) {
  constexpr size_t WorthCommonHeaders = 3;
  Known.Files += Jobs.size();
  Layer &Prelude = Known.Plan.prelude();
  const ParseJob &First = *Jobs.front();
  if (!First.Request.Command.IsCuda)
    Paths[&Prelude] = "";
  // A file that is parsed once takes only what is there already.
  const bool IsAlone = Known.Files == 1 && !First.IsEdited;
  if (IsAlone && !Paths.contains(&Prelude) && !load(orderFor(Prelude, First)))
    return {nullptr};

  std::vector<LayerPlan::File> Files;
  for (const ParseJob *Each : Jobs) {
    Files.push_back(
        {Headers.hoistablesOf(Each->Request, *Each->Source, Each->Generated),
         Each->IsEdited});
    Known.UsersOfCommonHeaders += Each->IsEdited
                                      ? WorthCommonHeaders
                                      : !Files.back().Headers.front().IsSpare;
  }
  Layer &Common = Known.Plan.common();
  Common.Headers = {Files.front().Headers.front()};
  const bool HasCommon =
      Known.UsersOfCommonHeaders >= WorthCommonHeaders ||
      Paths.lookup(&Common) ||
      (Paths.lookup(&Prelude) && load(orderFor(Common, First)));
  return Known.Plan.choose(std::move(Files), HasCommon ? Common : Prelude);
}

std::string Precompiler::pathOfBest(const Layer *Top,
                                    bool MustBeMovable) const {
  while (Top && (!Paths.lookup(Top) || (MustBeMovable && !Top->IsMovable)))
    Top = Top->Below;
  return Paths.lookup(Top).value_or("");
}

void Precompiler::prepare(MutableArrayRef<ParseJob> Jobs) {
  if (Passing.pathFor("", "").empty())
    return;
  std::map<std::vector<std::string>, std::vector<ParseJob *>> Alike;
  for (ParseJob &Each : Jobs)
    Alike[Each.Request.Command.Prelude].push_back(&Each);
  std::vector<std::pair<ParseJob *, const Layer *>> Chosen;
  Wants Wanted;
  for (const auto &[Prelude, Together] : Alike)
    for (const auto [Each, Top] :
         zip(Together, plan(ByPrelude[Prelude], Together)))
      if (Top) {
        Chosen.emplace_back(Each, Top);
        Wanted.try_emplace(Top, Each);
      }
  provide(std::move(Wanted));
  for (const auto &[Each, Top] : Chosen) {
    Each->Request.Precompiled = pathOfBest(Top, /*MustBeMovable=*/false);
    Each->Request.PrecompiledLibraries =
        pathOfBest(Top, /*MustBeMovable=*/true);
  }
}

ArrayRef<Dependency> Precompiler::sourcesOf(StringRef Path) const {
  const auto Known = Sources.find(Path);
  return Known == Sources.end() ? ArrayRef<Dependency>()
                                : ArrayRef(Known->second);
}

} // namespace launchlint
