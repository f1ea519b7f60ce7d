// Chooses the headers that are worth precompiling. They form a tree of layers,
// each of which rests on the one below, so what files share is parsed once.
#ifndef LAUNCHLINT_STORE_LAYERPLAN_H
#define LAUNCHLINT_STORE_LAYERPLAN_H

#include "Store/Hoisting.h"
#include <deque>

namespace launchlint {

struct Layer {
  const Layer *Below = nullptr;
  std::vector<Hoistable> Headers;
  /// So is all that is below.
  bool IsMovable = true;
  std::vector<Layer *> Above;
  /// It serves a file that is being edited.
  bool IsOwn = false;
};

/// For the files of one run that have the same prelude.
class LayerPlan {
public:
  struct File {
    std::vector<Hoistable> Headers;
    /// It will be parsed again and again.
    bool IsEdited = false;
  };

  /// The prelude alone, and the common headers on top of it.
  Layer &prelude() { return Prelude; }
  Layer &common() { return Common; }

  /// The top layer for each file, which is \p Base or rests on it.
  std::vector<const Layer *> choose(std::vector<File> Files, Layer &Base);

private:
  class Reader;

  void grow(Layer *Below, std::vector<Hoistable> Pending,
            llvm::ArrayRef<Reader *> Readers);
  Layer &layerOf(std::vector<Hoistable> Headers, Layer &Below);
  Layer *ownLayersOf(Reader &Edited);

  Layer Prelude;
  Layer Common{&Prelude};
  std::deque<Layer> Layers;
  /// Files come in many small batches, so the earlier ones stand for those that
  /// are yet to come.
  std::vector<File> Earlier;
};

} // namespace launchlint

#endif
