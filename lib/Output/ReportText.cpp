// The launch report and the occupancy sum for a terminal.
#include "Output/LaunchReport.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace launchlint {

constexpr StringLiteral Caveat = "Occupancy is theoretical, and high occupancy "
                                 "is not always speed: measure.\n";

/// A number, a string, or a list of them joined by \p Separator.
static std::string textOf(const json::Value *Item, StringRef Separator = ", ") {
  if (!Item)
    return "";
  if (const json::Array *List = Item->getAsArray())
    return join(
        map_range(*List,
                  [](const json::Value &Entry) { return textOf(&Entry); }),
        Separator);
  return printable(Item->getAsString().value_or(formatv("{0}", *Item).str()));
}

std::string axesOf(const json::Array &Sizes) {
  SmallVector<std::string, 3> Parts;
  for (const json::Value &Size : Sizes)
    Parts.push_back(textOf(&Size));
  while (Parts.size() > 1 && Parts.back() == "1")
    Parts.pop_back();
  return Parts.size() == 1 ? Parts.front() : "(" + join(Parts, ", ") + ")";
}

static std::string limiterOf(const json::Object &Sum) {
  return join(map_range(*Sum.getArray("limited_by"),
                        [](const json::Value &Name) {
                          const std::string Text = textOf(&Name);
                          return Text == "blocks" ? "block slots"
                                                  : join(split(Text, '_'), " ");
                        }),
              " and ");
}

static void printSum(const json::Object &Sum, StringRef Indent,
                     raw_ostream &Out) {
  Out << Indent << textOf(Sum.get("target"))
      << (Sum.getBoolean("assumed") == true ? " (assumed): " : ": ");
  const std::optional<double> Fraction = Sum.getNumber("occupancy");
  if (!Fraction)
    Out << (Sum.get("curve") ? "the block is not known"
                             : "no occupancy figures for this target");
  else if (*Fraction == 0)
    Out << "0 blocks, 0% occupancy: the GPU rejects this block for its "
        << limiterOf(Sum);
  else
    Out << counted(Sum.getInteger("blocks_per_sm").value_or(0), "block")
        << " and "
        << counted(Sum.getInteger("warps_per_sm").value_or(0), "warp")
        << " per multiprocessor, " << formatv("{0:P0}", *Fraction)
        << " occupancy, limited by " << limiterOf(Sum);
  Out << (Sum.getInteger("registers")
              ? " (" + textOf(Sum.get("registers")) + " registers)\n"
              : " (registers not counted)\n");
  if (const std::string Better = textOf(Sum.get("better_block_sizes"));
      !Better.empty())
    Out << Indent
        << (Fraction ? "  block sizes that do better: "
                     : "  block sizes that do best: ")
        << Better << "\n";
}

void printOccupancyText(const json::Object &Sum, raw_ostream &Out) {
  printSum(Sum, "", Out);
  const json::Object &Limits = *Sum.getObject("limits");
  const auto Of = [&](StringRef Name) {
    return textOf(Limits.get(Name), " x ");
  };
  Out << "\nLimits of " << textOf(Sum.get("target")) << "\n"
      << "  block           " << Of("threads_per_block") << " threads, within "
      << Of("block") << "\n"
      << "  grid            " << Of("grid") << "\n"
      << "  multiprocessor  " << Of("threads_per_sm") << " threads, "
      << Of("blocks_per_sm") << " blocks\n"
      << "  shared memory   " << Of("shared_per_block") << " bytes a block, "
      << Of("shared_per_block_opt_in") << " with an opt-in, "
      << Of("shared_per_sm") << " a multiprocessor\n"
      << "  registers       " << Of("registers_per_thread") << " a thread, "
      << Of("registers_per_block") << " a block, " << Of("registers_per_sm")
      << " a multiprocessor\n\n"
      << Caveat;
}

/// All but the kernel's name.
static void printConfiguration(const json::Object &Config, raw_ostream &Out) {
  Out << "grid " << axesOf(*Config.getArray("grid")) << ", block "
      << axesOf(*Config.getArray("block")) << ", shared bytes "
      << textOf(Config.get("static_shared")) << " static + "
      << textOf(Config.get("dynamic_shared")) << " dynamic"
      << (Config.getInteger("dynamic_shared") ? "\n" : " (not counted)\n");
  for (const json::Value &Item : *Config.getArray("targets")) {
    const json::Object &Sum = *Item.getAsObject();
    printSum(Sum, "    ", Out);
    if (const int64_t Blocks = Sum.getInteger("blocks_per_sm").value_or(0);
        Blocks != 0 && Config.getBoolean("grid_stride") == true)
      Out << "      grid-stride kernel: a grid of " << counted(Blocks, "block")
          << " per multiprocessor fills the device\n";
  }
}

/// Shows once the instances of a template of which it would say the same.
static void printConfigurations(const json::Array &All, raw_ostream &Out) {
  using Key = std::pair<std::string, std::string>;
  MapVector<Key, std::vector<std::string>, std::map<Key, unsigned>> Alike;
  for (const json::Value &Config : All) {
    const std::string Kernel = textOf(Config.getAsObject()->get("kernel"));
    std::string Text;
    raw_string_ostream Rest(Text);
    printConfiguration(*Config.getAsObject(), Rest);
    std::vector<std::string> &Kernels =
        Alike[{Kernel.substr(0, Kernel.find('<')), Text}];
    if (!is_contained(Kernels, Kernel))
      Kernels.push_back(Kernel);
  }
  for (const auto &[Common, Kernels] : Alike) {
    const auto &[Template, Text] = Common;
    if (Kernels.size() == 1) {
      Out << "  " << Kernels.front() << ": " << Text;
      continue;
    }
    Out << "  " << Template << ", " << Kernels.size() << " instances: " << Text
        << "    instances:";
    for (const StringRef Kernel : Kernels)
      Out << " " << Kernel.drop_front(Template.size());
    Out << "\n";
  }
}

void printLaunchText(const json::Object &Launch, raw_ostream &Out) {
  printConfigurations(*Launch.getArray("configurations"), Out);
  if (const std::optional<StringRef> Why = Launch.getString("sizes_undecided"))
    Out << "  sizes undecided: " << printable(*Why) << "\n";
  if (Launch.getObject("verdicts")->getString("kernel") ==
      nameOf(KernelVerdict::Proved))
    Out << "  kernel proved to agree with the launch\n";
  for (const json::Value &Item : *Launch.getArray("kernel_open"))
    Out << "  kernel open: " << textOf(Item.getAsObject()->get("reason"))
        << " (" << textOf(Item.getAsObject()->get("file")) << ":"
        << textOf(Item.getAsObject()->get("line")) << ")\n";
  for (const json::Value &Limit : *Launch.getArray("limits"))
    Out << "  input limit: " << textOf(&Limit) << "\n";
  const std::string Checker = textOf(Launch.get("checked_by"));
  Out << (StringRef(Checker).starts_with("undecided: ")
              ? "  error "
              : "  error checked by: ")
      << Checker << "\n";
}

void printReportText(const json::Object &Report, raw_ostream &Out) {
  const json::Array &Launches = *Report.getArray("launches");
  for (const json::Value &Item : Launches) {
    const json::Object &Launch = *Item.getAsObject();
    Out << textOf(Launch.get("file")) << ":" << textOf(Launch.get("line"))
        << ":" << textOf(Launch.get("column")) << ": ";
    if (Launch.getString("not_analysed")) {
      Out << "not analysed: " << textOf(Launch.get("not_analysed")) << "\n\n";
      continue;
    }
    Out << "launch in " << textOf(Launch.get("function")) << "\n";
    printLaunchText(Launch, Out);
    Out << "\n";
  }
  Out << counted(Launches.size(), "launch", "launches")
      << ". Where registers were not counted, --resources FILE adds them.\n"
      << Caveat;
}

} // namespace launchlint
