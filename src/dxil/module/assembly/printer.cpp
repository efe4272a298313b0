#include "dxil/module/printer.h"

#include "dxil/module/assembly/words.h"
#include "dxil/module/assembly/writer.h"

#include <algorithm>

namespace dxilc::dxil {
namespace assembly {
namespace {

/// LLVM lists the latest branch first.
std::vector<std::vector<ValueId>> predecessorsOf(const Function& function) {
  std::vector<std::vector<ValueId>> predecessors(function.blocks.size());
  for (auto index = static_cast<u32>(function.blocks.size()); index-- != 0;)
    for (const ValueId operand : function.operands(function.terminator(function.blocks[index])))
      if (kindOf(operand) == ValueKind::Block)
        predecessors[indexOf(operand)].push_back(makeValue(ValueKind::Block, index));
  return predecessors;
}

class ModulePrinter {
public:
  ModulePrinter(std::string& out, const Module& module, InstructionCommenter commenter)
      : module_(module), slots_(module), writer_(out, module, &slots_), commenter_(commenter) {}

  void print() {
    writer_.writeIf(!module_.dataLayout.empty(), "target datalayout = ", Quoted{module_.dataLayout}, "\n");
    writer_.writeIf(!module_.triple.empty(), "target triple = ", Quoted{module_.triple}, "\n");
    beginSection(slots_.structs);
    for (const TypeId type : slots_.structs) {
      writer_.write(type, " = type ");
      writer_.writeStructBody(module_[type]);
      writer_.write("\n");
    }
    beginSection(module_.variables);
    for (u32 index = 0; index < module_.variables.size(); ++index)
      printVariable(makeValue(ValueKind::Variable, index));
    for (u32 index = 0; index < module_.functions.size(); ++index)
      printFunction(makeValue(ValueKind::Function, index));
    printAttributeGroups();
    printMetadata();
  }

private:
  template <class Items> void beginSection(const Items& items) { writer_.writeIf(!items.empty(), "\n"); }

  void printLinkage(const GlobalValue& global) {
    writer_.writeIf(global.linkage != Linkage::External, " ", spellingOf(linkages, global.linkage));
    writer_.writeIf(global.visibility != 0, " ", spellingOf(visibilities, global.visibility));
    writer_.writeIf(global.dllStorage != 0, " ", spellingOf(dllStorages, global.dllStorage));
  }

  void printVariable(ValueId value) {
    const Variable& variable = module_.variable(value);
    const bool isDefined = variable.initializer != ValueId::None;
    writer_.write(value, !isDefined && variable.linkage == Linkage::External ? " = external" : " =");
    printLinkage(variable);
    writer_.writeIf(variable.threadLocalMode != 0, " thread_local");
    writer_.writeIf(variable.unnamedAddress, " unnamed_addr");
    writer_.writeIf(variable.addressSpace != 0, " addrspace(", variable.addressSpace, ")");
    writer_.writeIf(variable.externallyInitialized, " externally_initialized");
    writer_.write(variable.isConstant ? " constant " : " global ", variable.valueType);
    writer_.writeIf(isDefined, " ", variable.initializer);
    writer_.writeIf(!variable.section.empty(), ", section ", Quoted{variable.section});
    writer_.writeIf(variable.alignment != 0, ", align ", variable.alignment);
    writer_.write("\n");
  }

  void printFunction(ValueId value) {
    const Function& function = module_.function(value);
    writer_.enter(function);
    writer_.write("\n");
    printAttributesComment(function);
    writer_.write(function.isDeclaration() ? "declare" : "define");
    printLinkage(function);
    writeCallingConvention(writer_, function.callingConvention);
    writer_.writeAttributes(function.attributes, Attribute::ofResult);
    writer_.write(" ", module_[function.valueType].element, " ", value);
    printParameters(function);
    writer_.writeIf(function.unnamedAddress, " unnamed_addr");
    writer_.writeIf(slots_[function.attributes] != noSlot, " #", slots_[function.attributes]);
    writer_.writeIf(!function.section.empty(), " section ", Quoted{function.section});
    writer_.writeIf(function.alignment != 0, " align ", function.alignment);
    if (!function.isDeclaration())
      printBody(function);
    writer_.write("\n");
  }

  void printAttributesComment(const Function& function) {
    bool any = false;
    for (const Attribute& attribute : module_.attributesAt(function.attributes, Attribute::ofFunction)) {
      if (attribute.kind == AttributeKind::Text)
        continue;
      writer_.write(any ? " " : "; Function Attrs: ");
      writer_.writeAttribute(attribute);
      any = true;
    }
    writer_.writeIf(any, "\n");
  }

  void printParameters(const Function& function) {
    const Type& type = module_[function.valueType];
    u32 index = 0;
    writer_.write("(");
    writer_.writeList(type.members, [&](TypeId parameter) {
      const std::string_view name = function.nameOf(makeValue(ValueKind::Argument, index));
      writer_.write(parameter);
      writer_.writeAttributes(function.attributes, Attribute::ofFirstParameter + index++);
      writer_.writeIf(!name.empty(), " %", Name{name});
    });
    writer_.writeIf(type.variadic, type.members.empty() ? "..." : ", ...");
    writer_.write(")");
  }

  void printBody(const Function& function) {
    const std::vector<std::vector<ValueId>> predecessors = predecessorsOf(function);
    writer_.write(" {");
    for (u32 block = 0; block < function.blocks.size(); ++block) {
      printLabel(function, makeValue(ValueKind::Block, block), predecessors[block]);
      for (u32 index = function.blocks[block].begin; index < function.blocks[block].end; ++index)
        printLine(function, index);
    }
    writer_.write("}");
  }

  void printLabel(const Function& function, ValueId block, std::span<const ValueId> predecessors) {
    constexpr size_t commentColumn = 50;
    std::string& out = writer_.out;
    if (const std::string_view name = function.nameOf(block); !name.empty())
      writer_.write("\n", Name{name}, ":");
    else if (!predecessors.empty())
      writer_.write("\n; <label>:", writer_.locals[block]);
    if (indexOf(block) != 0) {
      const size_t column = out.size() - out.rfind('\n') - 1;
      out.append(column < commentColumn ? commentColumn - column : 1, ' ');
      writer_.write(predecessors.empty() ? "; No predecessors!" : "; preds = ");
      writer_.writeList(predecessors, [&](ValueId predecessor) { writer_.write(predecessor); });
    }
    writer_.write("\n");
  }

  void printLine(const Function& function, u32 index) {
    writer_.write("  ");
    writeInstruction(writer_, index);
    if (const DebugLocation location = function.debugLocation(index); location.scope != MetadataId::Null)
      writer_.write(", !dbg !", slots_[location]);
    for (const Attachment& attachment : function.attachmentsOf(index))
      writer_.write(", !", Name{module_.nameOf(attachment.kind)}, " ", attachment.node);
    if (commenter_)
      commenter_(writer_.out, module_, function, index);
    writer_.write("\n");
  }

  void printAttributeGroups() {
    beginSection(slots_.attributeGroups);
    for (u32 slot = 0; slot < slots_.attributeGroups.size(); ++slot) {
      writer_.write("attributes #", slot, " = { ");
      for (const Attribute& attribute : slots_.attributeGroups[slot]) {
        writer_.writeAttribute(attribute, true);
        writer_.write(" ");
      }
      writer_.write("}\n");
    }
  }

  void printMetadata() {
    beginSection(module_.namedMetadata);
    for (const NamedMetadata& list : module_.namedMetadata) {
      writer_.write("!", Name{list.name}, " = !{");
      writer_.writeList(list.operands, [&](MetadataId node) { writer_.write(node); });
      writer_.write("}\n");
    }
    beginSection(slots_.nodes);
    for (u32 slot = 0; slot < slots_.nodes.size(); ++slot) {
      writer_.write("!", slot, " = ");
      writeNodeDefinition(writer_, slots_.nodes[slot]);
      writer_.write("\n");
    }
  }

  const Module& module_;
  ModuleSlots slots_;
  Writer writer_;
  InstructionCommenter commenter_;
};

} // namespace
} // namespace assembly

std::string printType(const Module& module, TypeId type) {
  std::string text;
  assembly::Writer(text, module, nullptr).write(type);
  return text;
}

std::string printInstruction(const Module& module, const Function& function, u32 index) {
  std::string text;
  const assembly::ModuleSlots slots(module);
  assembly::Writer writer(text, module, &slots);
  writer.enter(function);
  writeInstruction(writer, index);
  return text;
}

void printModule(std::string& out, const Module& module, InstructionCommenter commenter) {
  assembly::ModulePrinter(out, module, commenter).print();
}

} // namespace dxilc::dxil
