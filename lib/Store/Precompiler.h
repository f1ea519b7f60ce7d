// Makes the layers of precompiled headers that parses rest on, and keeps them
// in the cache.
#ifndef LAUNCHLINT_STORE_PRECOMPILER_H
#define LAUNCHLINT_STORE_PRECOMPILER_H

#include "Store/Cache.h"
#include "Store/LayerPlan.h"
#include "Store/Workers.h"
#include "Workspace/Workspace.h"
#include "llvm/ADT/MapVector.h"

namespace launchlint {

struct ParseJob {
  const Unit *Source;
  ParseRequest Request;
  StandIns Generated;
  /// That of its result in the cache.
  std::string Key;
  /// The file will be parsed again and again.
  bool IsEdited = false;
};

class Precompiler {
public:
  Precompiler(SourceTree &Tree, Cache &Stored, WorkerLimits Limits,
              llvm::StringRef Checkout)
      : Headers(Tree), Lasting(Stored), Passing("", Tree.overlay()),
        Limits(Limits), Checkout(Checkout) {}

  /// Gives the requests the precompiled files that are worth it.
  void prepare(llvm::MutableArrayRef<ParseJob> Jobs);
  /// What the precompiled file was made from, with those that it rests on.
  llvm::ArrayRef<Dependency> sourcesOf(llvm::StringRef Path) const;

private:
  struct Group {
    LayerPlan Plan;
    size_t Files = 0;
    size_t UsersOfCommonHeaders = 0;
  };
  struct Order {
    const Layer *Wanted;
    ParseRequest Request;
    std::string Key;
  };
  /// Each layer with a job that reads it.
  using Wants = llvm::MapVector<const Layer *, const ParseJob *>;

  std::vector<const Layer *> plan(Group &Known,
                                  llvm::ArrayRef<ParseJob *> Jobs);
  Cache &cacheOf(const Layer &Each) {
    return Each.IsMovable || Each.IsOwn ? Lasting : Passing;
  }
  Order orderFor(const Layer &Wanted, const ParseJob &Reader) const;
  bool load(const Order &Placed);
  void adopt(const Order &Placed, std::vector<Dependency> Read);
  void make(llvm::ArrayRef<Order> Orders);
  void provide(Wants Wanted);
  std::string pathOfBest(const Layer *Top, bool MustBeMovable) const;

  Hoister Headers;
  /// A project's layers are large, and spare a later run little, so they last
  /// only for this one.
  Cache &Lasting, Passing;
  const WorkerLimits Limits;
  llvm::StringRef Checkout;
  std::map<std::vector<std::string>, Group> ByPrelude;
  /// For those that were tried. One with nothing to read has "".
  llvm::DenseMap<const Layer *, std::optional<std::string>> Paths;
  llvm::StringMap<std::vector<Dependency>> Sources;
};

} // namespace launchlint

#endif
