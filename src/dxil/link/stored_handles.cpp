#include "dxil/link/addresses.h"
#include "dxil/link/passes.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace dxilc::link {
namespace {

using dxil::Opcode;

/// The handles that may take one another's place form a web, which must come from one resource or heap. Then only the
/// index need travel, through phis, selects and locals of its own, and the handle is made again where it is used.
class HandleResolver {
public:
  HandleResolver(dxil::Module& module, ValueId function, const ResourceVariables& resources)
      : editor_(module, function), module_(module), resources_(resources), handle_(handleTypeOf(module)),
        webs_(editor_.size()), indices_(editor_.size()) {
    std::iota(webs_.begin(), webs_.end(), 0);
  }

  bool run(bool isShader) {
    for (u32 index = 0; index < editor_.size(); ++index)
      connect(index);
    if (!isShader && std::ranges::any_of(slots_, isStatic))
      return false;
    findOrigins();
    for (const u32 index : carriers_)
      declareIndex(index);
    for (const u32 index : carriers_)
      carryIndex(index);
    for (u32 index = 0; index < editor_.size(); ++index)
      if (!remake(index))
        return false;
    editor_.commit();
    return true;
  }

private:
  /// A variable, or for a heap whether it is that of samplers.
  struct Origin {
    ValueId source = ValueId::None;
    bool isNonUniform = false;
    /// A call of CreateHandleFromHeap.
    std::optional<u32> heapCall;
  };

  /// One field of a local or static variable, in all elements of its arrays.
  struct Slot {
    u32 firstAccess;
    ValueId indices = ValueId::None;
  };
  using Slots = std::map<std::pair<ValueId, std::vector<u64>>, Slot>;

  static bool isStatic(const Slots::value_type& slot) { return !isLocal(slot.first.first); }

  u32 webOf(u32 index) {
    while (webs_[index] != index)
      index = webs_[index] = webs_[webs_[index]];
    return index;
  }

  void join(u32 index, ValueId other) {
    if (other = bareHandleOf(editor_, other); kindOf(other) == ValueKind::Instruction)
      webs_[webOf(index)] = webOf(indexOf(other));
  }

  Slot& slotOf(u32 access, const Address& address) {
    return slots_.try_emplace({address.root, address.fields}, Slot{access}).first->second;
  }

  void connect(u32 index) {
    const dxil::Instruction instruction = editor_.at(index);
    const bool isStore = instruction.opcode == Opcode::Store;
    if ((isStore ? editor_.typeOf(editor_.operand(index, 1)) : instruction.type) != handle_)
      return;
    if (isStore || instruction.opcode == Opcode::Load) {
      const Address address = addressOf(editor_, editor_.operand(index, 0));
      if (resources_.find(address.root)) {
        sources_.push_back({index, {address.root, address.isNonUniform}});
        return;
      }
      webs_[webOf(index)] = webOf(slotOf(index, address).firstAccess);
      if (std::ranges::any_of(address.subscripts, dxil::isLocal, &Address::Subscript::index))
        choices_.push_back(index);
      if (isStore)
        join(index, editor_.operand(index, 1));
      carriers_.push_back(index);
    } else if (instruction.opcode == Opcode::Phi || instruction.opcode == Opcode::Select) {
      for (const ValueId operand : editor_.operandsAt(index))
        if (editor_.typeOf(operand) == handle_)
          join(index, operand);
      choices_.push_back(index);
      carriers_.push_back(index);
    } else if (editor_.operationOf(instructionAt(index)) == ops::Opcode::CreateHandleFromHeap) {
      sources_.push_back({index, {editor_.operand(index, 2), editor_.operand(index, 3) != module_.int1(false), index}});
    }
  }

  /// A web with several sources has no origin.
  void findOrigins() {
    std::vector<u32> ambiguous;
    for (const auto& [index, source] : sources_) {
      Origin& origin = origins_.emplace(webOf(index), source).first->second;
      origin.isNonUniform |= source.isNonUniform;
      if (origin.source != source.source)
        ambiguous.push_back(webOf(index));
    }
    // Lanes may choose different elements, and the source has no index that it could mark.
    for (const u32 index : choices_)
      if (const auto origin = origins_.find(webOf(index)); origin != origins_.end())
        origin->second.isNonUniform = true;
    for (const u32 web : ambiguous)
      origins_.erase(web);
  }

  /// Null if the web's handles need no index.
  const Origin* indexedOriginOf(u32 index) {
    const auto found = origins_.find(webOf(index));
    if (found == origins_.end())
      return nullptr;
    const Origin& origin = found->second;
    const bool isIndexed =
        origin.heapCall || module_[module_.variable(origin.source).valueType].kind == dxil::TypeKind::Array;
    return isIndexed ? &origin : nullptr;
  }

  ValueId indexOfHandle(ValueId handle) {
    handle = bareHandleOf(editor_, handle);
    if (kindOf(handle) != ValueKind::Instruction)
      return module_.int32(0);
    ValueId& known = indices_[indexOf(handle)];
    if (known != ValueId::None)
      return known;
    if (editor_.operationOf(handle) == ops::Opcode::CreateHandleFromHeap)
      return editor_.operand(indexOf(handle), 1);
    known = module_.int32(0);
    editor_.before(indexOf(handle));
    if (editor_[handle].opcode == Opcode::Load)
      for (const Address::Subscript& subscript : addressOf(editor_, editor_.operand(indexOf(handle), 0)).subscripts)
        known = addScaled(editor_, known, subscript.index, elementCountOf(module_, subscript.element));
    return known;
  }

  /// The number of a slot's handles within a type that its path leads through.
  u64 handlesIn(TypeId type, std::span<const u64> fields) const {
    u64 count = elementCountOf(module_, type);
    for (const u64 field : fields) {
      type = module_.memberType(module_.withoutArrays(type), field);
      count *= elementCountOf(module_, type);
    }
    return count;
  }

  ValueId placeOfIndex(u32 access) {
    const Address address = addressOf(editor_, editor_.operand(access, 0));
    Slot& slot = slotOf(access, address);
    if (slot.indices == ValueId::None) {
      const u64 count = handlesIn(module_[editor_.typeOf(address.root)].element, address.fields);
      slot.indices = editor_.before(0).allocate(module_.arrayType(TypeId::I32, count), 4);
    }
    editor_.before(access);
    ValueId position = module_.int32(0);
    for (const Address::Subscript& subscript : address.subscripts)
      position = addScaled(editor_, position, subscript.index,
                           handlesIn(subscript.element, std::span(address.fields).subspan(subscript.fieldsBefore)));
    return editor_.gep(std::array{slot.indices, module_.int32(0), position});
  }

  /// A phi or select gets its operands once all indices have their instructions.
  void declareIndex(u32 index) {
    dxil::Instruction instruction = editor_.at(index);
    if (instruction.opcode == Opcode::Store || !indexedOriginOf(index))
      return;
    instruction.type = TypeId::I32;
    instruction.hasAttachments = false;
    indices_[index] = instruction.opcode == Opcode::Load
                          ? editor_.load(placeOfIndex(index), 4)
                          : editor_.before(index).add(instruction, editor_.operandsAt(index));
  }

  void carryIndex(u32 index) {
    const Opcode opcode = editor_.at(index).opcode;
    if (opcode == Opcode::Store)
      editor_.erase(index);
    if (opcode == Opcode::Load || !indexedOriginOf(index))
      return;
    const std::vector<ValueId> operands = editor_.operandsAt(index);
    for (u32 position = 0; position < operands.size(); ++position) {
      if (editor_.typeOf(operands[position]) != handle_)
        continue;
      const ValueId carried = indexOfHandle(operands[position]);
      if (opcode == Opcode::Store)
        editor_.store(placeOfIndex(index), carried, 4);
      else
        editor_.operand(indexOf(indices_[index]), position) = carried;
    }
  }

  ValueId makeHandle(const Origin& origin, ValueId index) {
    if (origin.heapCall)
      return editor_.add(editor_.at(*origin.heapCall), {editor_.operand(*origin.heapCall, 0), index, origin.source,
                                                        module_.int1(origin.isNonUniform)});
    // An array of arrays is indexed from its outermost level inwards.
    std::vector<ValueId> path{origin.source, module_.int32(0)};
    for (TypeId type = module_.variable(origin.source).valueType; module_[type].kind == dxil::TypeKind::Array;) {
      type = module_[type].element;
      const auto stride = static_cast<u32>(elementCountOf(module_, type));
      path.push_back(stride == 1 ? index : editor_.binary(Opcode::UDiv, index, module_.int32(stride)));
      index = stride == 1 ? module_.int32(0) : editor_.binary(Opcode::URem, index, module_.int32(stride));
    }
    const ValueId pointer = path.size() == 2 ? origin.source : addPointer(editor_, path, origin.isNonUniform);
    return createHandleForLib(editor_, editor_.load(pointer, 4));
  }

  /// Each annotation gets a handle that comes straight from its origin. Returns false if there is none.
  bool remake(u32 index) {
    if (editor_.operationOf(instructionAt(index)) != ops::Opcode::AnnotateHandle)
      return true;
    const ValueId handle = bareHandleOf(editor_, instructionAt(index));
    if (kindOf(handle) != ValueKind::Instruction)
      return false;
    const bool isCarried = std::ranges::binary_search(carriers_, indexOf(handle));
    const ValueId given = editor_.operand(index, 1);
    if (!isCarried &&
        (given == handle || (editor_.operand(indexOf(given), 1) == handle && !editor_.operationOf(handle))))
      return true;
    const auto origin = origins_.find(webOf(indexOf(handle)));
    if (origin == origins_.end())
      return false;
    const ValueId element = indexedOriginOf(indexOf(handle)) ? indexOfHandle(handle) : ValueId::None;
    editor_.before(index);
    const ValueId made = makeHandle(origin->second, element);
    editor_.replace(index,
                    editor_.add(editor_.at(index), {editor_.operand(index, 0), made, editor_.operand(index, 2)}));
    return true;
  }

  Editor editor_;
  dxil::Module& module_;
  const ResourceVariables& resources_;
  const TypeId handle_;
  /// A union-find forest over the instructions.
  std::vector<u32> webs_;
  /// For each instruction that gives a handle, its index within the origin.
  std::vector<ValueId> indices_;
  /// The loads, stores, phis and selects of handles, but for the loads from resources.
  std::vector<u32> carriers_;
  /// Those of them that choose at run time.
  std::vector<u32> choices_;
  std::vector<std::pair<u32, Origin>> sources_;
  HashMap<u32, Origin> origins_;
  Slots slots_;
};

} // namespace

bool resolveStoredHandles(dxil::Module& module, ValueId function, const ResourceVariables& resources, bool isShader) {
  return HandleResolver(module, function, resources).run(isShader);
}

} // namespace dxilc::link
