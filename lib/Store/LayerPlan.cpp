#include "Store/LayerPlan.h"
#include "Support/Budget.h"
#include "llvm/ADT/MapVector.h"
#include <unordered_map>

using namespace llvm;

namespace launchlint {

/// To precompile costs this many parses, and a sum for the file itself.
constexpr double WritingFactor = 1.4;
constexpr double LayerCost = 30;
/// Such a header is parsed only once, and is open to the files yet to come.
constexpr unsigned Heavy = 1000;

static bool isWorthALayer(size_t Readers, unsigned Cost) {
  return (static_cast<double>(Readers) - WritingFactor) * Cost > LayerCost;
}

static unsigned costOf(ArrayRef<Hoistable> Headers) {
  unsigned Total = 0;
  for (const Hoistable &Each : Headers)
    Total += Each.Cost;
  return Total;
}

/// A file on its way up the tree.
class LayerPlan::Reader {
public:
  Reader(const File &Own, bool IsWaiting, Layer &Base, bool HasCommon)
      : All(Own.Headers), IsWaiting(IsWaiting), Top(&Base), Taken(All.size()) {
    for (const auto [Index, Each] : enumerate(All))
      IndexOf[Each.Identity] = Index;
    Taken[0] = HasCommon;
  }

  bool canTake(size_t Index) const {
    return Index != 0 && !Taken[Index] && !All[Index].Needs.test(Taken);
  }
  bool take(const Hoistable &Header) {
    const auto Index = IndexOf.find(Header.Identity);
    if (Index == IndexOf.end() || !canTake(Index->second))
      return false;
    Taken.set(Index->second);
    Saved += All[Index->second].IsSpare ? 0 : Header.Cost + 1;
    return true;
  }

  /// Goes to the layer that spares it the most.
  void climb() {
    const std::tuple Start(Top, Taken, Saved);
    std::tuple Best = Start;
    for (Layer *Next : std::get<Layer *>(Start)->Above) {
      std::tie(Top, Taken, Saved) = Start;
      if (!all_of(Next->Headers,
                  [&](const Hoistable &Each) { return take(Each); }))
        continue;
      Top = Next;
      climb();
      if (Saved > std::get<unsigned>(Best))
        Best = {Top, Taken, Saved};
    }
    std::tie(Top, Taken, Saved) = std::move(Best);
  }

  const ArrayRef<Hoistable> All;
  /// False if it only stands for files to come.
  const bool IsWaiting;
  Layer *Top;

private:
  BitVector Taken;
  unsigned Saved = 0;
  std::unordered_map<uint64_t, size_t> IndexOf;
};

Layer &LayerPlan::layerOf(std::vector<Hoistable> Headers, Layer &Below) {
  for (Layer *Known : Below.Above)
    if (std::ranges::equal(Known->Headers, Headers, {}, &Hoistable::Identity,
                           &Hoistable::Identity))
      return *Known;

  const bool IsMovable =
      Below.IsMovable && all_of(Headers, std::mem_fn(&Hoistable::IsMovable));
  return *Below.Above.emplace_back(
      &Layers.emplace_back(&Below, std::move(Headers), IsMovable));
}

/// The readers have all taken \p Pending, which is in no layer yet.
void LayerPlan::grow(Layer *Below, std::vector<Hoistable> Pending,
                     ArrayRef<Reader *> Readers) {
  if (none_of(Readers, std::mem_fn(&Reader::IsWaiting)))
    return;
  struct Offer {
    const Hoistable *Header = nullptr;
    std::vector<Reader *> Takers;
    size_t Includers = 0;
  };
  std::map<uint64_t, Offer> ByIdentity;
  for (Reader *Each : Readers)
    for (const auto [Index, Header] : enumerate(Each->All))
      if (Each->canTake(Index)) {
        Offer &Own = ByIdentity[Header.Identity];
        Own.Header = &Header;
        Own.Takers.push_back(Each);
        Own.Includers += !Header.IsSpare;
      }
  std::vector<Offer> Offers;
  for (Offer &Each : make_second_range(ByIdentity))
    if (Each.Includers > 1)
      Offers.push_back(std::move(Each));
  // What all can take parts no one. Where they part, the cheaper headers are
  // parsed once on each side.
  const auto Rank = [&](const Offer &Each) {
    constexpr double Unlocked = 20;
    const double Cost = Each.Header->Cost + Unlocked;
    const bool IsCommon = Each.Takers.size() == Readers.size();
    return std::tuple(IsCommon && Each.Header->IsMovable,
                      Each.Header->Cost >= Heavy, IsCommon,
                      static_cast<double>(Each.Includers - 1) * Cost * Cost);
  };
  stable_sort(Offers, [&](const Offer &A, const Offer &B) {
    return Rank(A) > Rank(B);
  });
  DenseSet<const Reader *> Going;
  for (Offer &Each : Offers) {
    erase_if(Each.Takers,
             [&](const Reader *Taker) { return Going.contains(Taker); });
    if (Each.Takers.size() > 1)
      Going.insert_range(Each.Takers);
  }
  erase_if(Offers, [](const Offer &Each) { return Each.Takers.size() <= 1; });

  if ((!Pending.empty() && Pending.back().Cost >= Heavy) ||
      isWorthALayer(Offers.size() + Readers.size() - Going.size(),
                    costOf(Pending))) {
    Below = &layerOf(std::exchange(Pending, {}), *Below);
    for (Reader *Each : Readers)
      Each->Top = Below;
  }
  for (const auto &[Header, Takers, Includers] : Offers) {
    for (Reader *Each : Takers)
      Each->take(*Header);
    Pending.push_back(*Header);
    grow(Below, Pending, Takers);
    Pending.pop_back();
  }
}

/// One for the system's headers, which outlasts a change of the project's.
Layer *LayerPlan::ownLayersOf(Reader &Edited) {
  Layer *Top = Edited.Top;
  for (const bool IsMovable : {true, false}) {
    std::vector<Hoistable> Headers;
    for (const Hoistable &Each : Edited.All)
      if (Each.IsMovable == IsMovable && !Each.IsSpare && Edited.take(Each))
        Headers.push_back(Each);
    if (Headers.empty())
      continue;
    Top = &layerOf(std::move(Headers), *Top);
    Top->IsOwn = true;
  }
  return Top;
}

std::vector<const Layer *> LayerPlan::choose(std::vector<File> Files,
                                             Layer &Base) {
  std::deque<Reader> Readers;
  for (const File &Each : Files)
    Readers.emplace_back(Each, /*IsWaiting=*/true, Base, &Base == &Common);
  for (const File &Each : Earlier)
    Readers.emplace_back(Each, /*IsWaiting=*/false, Base, &Base == &Common);
  MapVector<Layer *, std::vector<Reader *>> ByLayer;
  for (auto [Index, Each] : enumerate(Readers)) {
    if (Each.IsWaiting && Files[Index].IsEdited) {
      Each.Top = ownLayersOf(Each);
      continue;
    }
    Each.climb();
    ByLayer[Each.Top].push_back(&Each);
  }
  for (const auto &[Reached, Together] : ByLayer)
    grow(Reached, {}, Together);

  std::vector<const Layer *> Tops;
  for (const Reader &Each : Readers)
    if (Each.IsWaiting)
      Tops.push_back(Each.Top);
  append_range(Earlier, Files);
  Earlier.erase(Earlier.begin(),
                Earlier.end() -
                    static_cast<ptrdiff_t>(std::min<size_t>(
                        Earlier.size(), limitOf(Tuning::EarlierFiles))));
  return Tops;
}

} // namespace launchlint
