#include "Fix/Widen.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace launchlint {

using ir::Instruction;
using ir::Opcode;

/// It needs no header.
constexpr StringLiteral WideType = "long long";

namespace {
class Widener {
public:
  bool widen(const ir::Body &Body, const Instruction &Step);
  Edits Changes;

private:
  bool add(const Edits &More);
  bool followUses(const ir::Body &Body, ir::ValueId First);
};
} // namespace

bool Widener::add(const Edits &More) {
  for (const TextEdit &Edit : More)
    if (!is_contained(Changes, Edit))
      Changes.push_back(Edit);
  return !More.empty();
}

bool Widener::followUses(const ir::Body &Body, ir::ValueId First) {
  SetVector<ir::ValueId> Wide;
  Wide.insert(First);
  for (size_t Next = 0; Next < Wide.size(); ++Next)
    for (const auto [Id, User] : enumerate(Body.Code)) {
      if (!is_contained(User.Operands, Wide[Next]) ||
          User.is(Opcode::Advance) || User.is(Opcode::Compare) ||
          User.is(Opcode::Use))
        continue;
      if (User.is(Opcode::Store)) {
        const ir::Variable *Target = Body.Code[User.Operands[0]].Named;
        if (User.Other->Integer.Bits == AxisType.Bits &&
            none_of(Wide, [&](ir::ValueId Each) {
              return Target && Body.Code[Each].Named == Target;
            }))
          return false;
      } else if (User.is(Opcode::Initialise)) {
        const ir::Variable *Holder = Body.Code[User.Operands[0]].Named;
        if (!Holder || User.detail().Excerpts.empty() ||
            !add(replace(User.detail().Excerpts.front(), WideType)))
          return false;
        for (const auto [Use, Code] : enumerate(Body.Code))
          if (Code.is(Opcode::Variable) && Code.Named == Holder && Use > Id)
            Wide.insert(Use);
      } else if (!is_contained({Opcode::Arithmetic, Opcode::Convert,
                                Opcode::Load, Opcode::Traced, Opcode::Prefer,
                                Opcode::Select},
                               User.Kind)) {
        return false;
      } else if (!User.is(Opcode::Convert) ||
                 User.Type->Integer.Bits == AxisType.Bits) {
        Wide.insert(Id);
      }
    }
  return true;
}

bool Widener::widen(const ir::Body &Body, const Instruction &Step) {
  // A sum is wide once a product in it is.
  const Instruction *Product = &Step;
  for (SmallVector<ir::ValueId> Work; Product->detail().Excerpts.empty();
       Product = &Body.Code[Work.pop_back_val()]) {
    if (Product->is(Opcode::Arithmetic) || Product->is(Opcode::Convert))
      append_range(Work, Product->Operands);
    if (Work.empty())
      return false;
  }
  while (!Body.Code[Product->Operands[0]].detail().Excerpts.empty() &&
         Body.Code[Product->Operands[0]].is(Opcode::Arithmetic))
    Product = &Body.Code[Product->Operands[0]];
  const ir::Excerpt &Factor = Product->detail().Excerpts.front();
  return add(replace(Factor,
                     "static_cast<" + WideType + ">(" + Factor.Text + ")")) &&
         followUses(Body, Product - Body.Code.data());
}

std::optional<Fix> widen(ArrayRef<NarrowStep> Steps) {
  Widener All;
  if (!all_of(Steps, [&](NarrowStep Each) {
        return All.widen(*Each.In->body(), *Each.Code);
      }))
    return std::nullopt;
  sort(All.Changes);
  for (const auto [Earlier, Later] :
       zip(All.Changes, drop_begin(All.Changes, !All.Changes.empty())))
    if (Earlier.File == Later.File &&
        Earlier.Offset + Earlier.Length > Later.Offset)
      return std::nullopt;
  return fixOf("compute the index in 64 bits", std::move(All.Changes));
}

} // namespace launchlint
