#include "dxil/module/bitcode/writer.h"
#include "dxil/module/debug_info.h"

#include <algorithm>

namespace dxilc::dxil::bitcode {
namespace {

class ModuleWriter {
public:
  explicit ModuleWriter(Writer& writer)
      : writer_(writer), module_(writer.module), numbers_(writer.numbers), out_(writer.out) {}

  void write() {
    out_.enterBlock(BlockId::Module, 3);
    out_.push(moduleVersion);
    out_.record(ModuleCode::Version);
    writeBlockInfo(writer_.shared);
    writeAttributes();
    writeTypes();
    writeText(ModuleCode::Triple, module_.triple);
    writeText(ModuleCode::DataLayout, module_.dataLayout);
    writeSections();
    writeVariables();
    for (const Function& function : module_.functions)
      writeDeclaration(function);
    writeConstants(writer_, numbers_.moduleConstants, ConstantScope::Module);
    writeMetadata();
    writeAttachmentKinds();
    writeGlobalNames();
    for (u32 index = 0; index < module_.functions.size(); ++index)
      if (numbers_.hasBody(module_.functions[index]))
        writeFunction(writer_, index);
    out_.exitBlock();
  }

private:
  struct TypeAbbreviations {
    Abbreviation pointer, function, literalStruct, structName, identifiedStruct, array;
  };

  void writeText(u32 code, std::string_view text, const Abbreviation& abbreviation = unabbreviated) {
    out_.pushText(text);
    out_.record(code, abbreviation);
  }

  void writeBlockInfo(SharedAbbreviations& shared) {
    const Encoding type = fixed(writer_.typeWidth());
    out_.enterBlock(BlockId::BlockInfo, 2);

    out_.describeBlock(BlockId::Symbols);
    shared.symbol8 = out_.define({fixed(3), vbr(8), arrayOf, fixed(8)});
    shared.symbol7 = out_.define({literal(SymbolCode::Value), vbr(8), arrayOf, fixed(7)});
    shared.symbol6 = out_.define({literal(SymbolCode::Value), vbr(8), arrayOf, char6});
    shared.blockSymbol6 = out_.define({literal(SymbolCode::Block), vbr(8), arrayOf, char6});

    out_.describeBlock(BlockId::Constants);
    shared.setType = out_.define({literal(ConstantCode::SetType), type});
    shared.integer = out_.define({literal(ConstantCode::Integer), vbr(8)});
    shared.constantCast = out_.define({literal(ConstantCode::Cast), fixed(4), type, vbr(8)});
    shared.null = out_.define({literal(ConstantCode::Null)});

    out_.describeBlock(BlockId::Function);
    shared.load = out_.define({literal(InstructionCode::Load), vbr(6), type, vbr(4), fixed(1)});
    shared.binary = out_.define({literal(InstructionCode::Binary), vbr(6), vbr(6), fixed(4)});
    shared.binaryWithFlags = out_.define({literal(InstructionCode::Binary), vbr(6), vbr(6), fixed(4), fixed(7)});
    shared.cast = out_.define({literal(InstructionCode::Cast), vbr(6), type, fixed(4)});
    shared.retVoid = out_.define({literal(InstructionCode::Ret)});
    shared.retValue = out_.define({literal(InstructionCode::Ret), vbr(6)});
    shared.unreachable = out_.define({literal(InstructionCode::Unreachable)});
    shared.gep = out_.define({literal(InstructionCode::Gep), fixed(1), type, arrayOf, vbr(6)});
    out_.exitBlock();
  }

  void pushAttribute(const Attribute& attribute) {
    if (attribute.kind != AttributeKind::Text) {
      out_.push(attribute.number != 0 ? AttributeForm::Number : AttributeForm::Plain, attribute.kind);
      if (attribute.number != 0)
        out_.push(attribute.number);
      return;
    }
    out_.push(attribute.text.empty() ? AttributeForm::Key : AttributeForm::KeyAndText);
    out_.pushText(attribute.key);
    out_.push(0);
    if (!attribute.text.empty()) {
      out_.pushText(attribute.text);
      out_.push(0);
    }
  }

  /// Bitcode stores a list as one group for each of its slots.
  void writeAttributes() {
    if (numbers_.attributeLists.empty())
      return;
    std::vector<u32> lastGroupOfList;
    u32 group = 0;
    out_.enterBlock(BlockId::AttributeGroups, 3);
    for (const AttributesId id : numbers_.attributeLists) {
      const std::span<const Attribute> list = module_[id];
      for (size_t i = 0; i < list.size(); ++i) {
        if (out_.operandCount() == 0)
          out_.push(++group, list[i].slot);
        pushAttribute(list[i]);
        if (i + 1 == list.size() || list[i + 1].slot != list[i].slot)
          out_.record(AttributeCode::Group);
      }
      lastGroupOfList.push_back(group);
    }
    out_.exitBlock();

    group = 0;
    out_.enterBlock(BlockId::Attributes, 3);
    for (const u32 last : lastGroupOfList) {
      while (group < last)
        out_.push(++group);
      out_.record(AttributeCode::List);
    }
    out_.exitBlock();
  }

  void writeTypes() {
    const Encoding type = fixed(writer_.typeWidth());
    out_.enterBlock(BlockId::Types, 4);
    const TypeAbbreviations abbreviations{out_.define({literal(TypeCode::Pointer), type, literal(0)}),
                                          out_.define({literal(TypeCode::Function), fixed(1), arrayOf, type}),
                                          out_.define({literal(TypeCode::LiteralStruct), fixed(1), arrayOf, type}),
                                          out_.define({literal(TypeCode::StructName), arrayOf, char6}),
                                          out_.define({literal(TypeCode::IdentifiedStruct), fixed(1), arrayOf, type}),
                                          out_.define({literal(TypeCode::Array), vbr(8), type})};
    out_.push(numbers_.types.size());
    out_.record(TypeCode::Count);
    for (const TypeId id : numbers_.types)
      writeType(module_[id], abbreviations);
    out_.exitBlock();
  }

  void writeType(const Type& type, const TypeAbbreviations& abbreviations) {
    switch (type.kind) {
    case TypeKind::None:
    case TypeKind::Void: return out_.record(TypeCode::Void);
    case TypeKind::Label: return out_.record(TypeCode::Label);
    case TypeKind::Metadata: return out_.record(TypeCode::Metadata);
    case TypeKind::Half: return out_.record(TypeCode::Half);
    case TypeKind::Float: return out_.record(TypeCode::Float);
    case TypeKind::Double: return out_.record(TypeCode::Double);
    case TypeKind::Integer: out_.push(type.bits); return out_.record(TypeCode::Integer);
    case TypeKind::Pointer:
      out_.push(numbers_[type.element], type.addressSpace);
      return out_.record(TypeCode::Pointer, type.addressSpace == 0 ? abbreviations.pointer : unabbreviated);
    case TypeKind::Array:
      out_.push(type.count, numbers_[type.element]);
      return out_.record(TypeCode::Array, abbreviations.array);
    case TypeKind::Vector: out_.push(type.count, numbers_[type.element]); return out_.record(TypeCode::Vector);
    case TypeKind::Function:
      out_.push(type.variadic, numbers_[type.element]);
      pushMembers(type);
      return out_.record(TypeCode::Function, abbreviations.function);
    case TypeKind::Struct: return writeStruct(type, abbreviations);
    }
  }

  void pushMembers(const Type& type) {
    for (const TypeId member : type.members)
      out_.push(numbers_[member]);
  }

  void writeStruct(const Type& type, const TypeAbbreviations& abbreviations) {
    if (!type.name.empty())
      writeText(TypeCode::StructName, type.name, isChar6(type.name) ? abbreviations.structName : unabbreviated);
    out_.push(type.packed);
    pushMembers(type);
    if (type.opaque)
      out_.record(TypeCode::Opaque);
    else if (type.identified)
      out_.record(TypeCode::IdentifiedStruct, abbreviations.identifiedStruct);
    else
      out_.record(TypeCode::LiteralStruct, abbreviations.literalStruct);
  }

  /// Counts from 1, and is 0 for none.
  size_t sectionNumberOf(const GlobalValue& global) const {
    const auto found = std::find(sections_.begin(), sections_.end(), global.section);
    return found == sections_.end() ? 0 : found - sections_.begin() + 1;
  }

  void writeSections() {
    const auto add = [&](const GlobalValue& global) {
      if (!global.section.empty() && sectionNumberOf(global) == 0)
        writeText(ModuleCode::SectionName, sections_.emplace_back(global.section));
    };
    std::for_each(module_.variables.begin(), module_.variables.end(), add);
    std::for_each(module_.functions.begin(), module_.functions.end(), add);
  }

  void writeVariables() {
    if (module_.variables.empty())
      return;
    const Encoding section = sections_.empty() ? literal(0) : fixed(std::bit_width(sections_.size()));
    const Abbreviation simple = out_.define(
        {literal(ModuleCode::Variable), fixed(writer_.typeWidth()), vbr(6), vbr(6), fixed(5), fixed(5), section});
    for (const Variable& variable : module_.variables) {
      out_.push(numbers_[variable.valueType],
                u64{variable.addressSpace} << variableAddressSpaceShift | variableHasValueType |
                    (variable.isConstant ? variableIsConstant : 0),
                variable.initializer == ValueId::None ? 0 : numbers_[variable.initializer] + 1, variable.linkage,
                alignmentCodeOf(variable.alignment), sectionNumberOf(variable));
      const bool hasMore = variable.visibility || variable.threadLocalMode || variable.unnamedAddress ||
                           variable.externallyInitialized || variable.dllStorage;
      constexpr u32 comdat = 0;
      if (hasMore)
        out_.push(variable.visibility, variable.threadLocalMode, variable.unnamedAddress,
                  variable.externallyInitialized, variable.dllStorage, comdat);
      out_.record(ModuleCode::Variable, hasMore ? unabbreviated : simple);
    }
  }

  void writeDeclaration(const Function& function) {
    constexpr u32 collector = 0, prologue = 0, comdat = 0, prefix = 0, personality = 0;
    const bool hasBody = numbers_.hasBody(function);
    const Linkage linkage = hasBody || function.isDeclaration() ? function.linkage : Linkage::External;
    out_.push(numbers_[function.valueType], function.callingConvention, !hasBody, linkage,
              numbers_[function.attributes], alignmentCodeOf(function.alignment), sectionNumberOf(function),
              function.visibility, collector, function.unnamedAddress, prologue, function.dllStorage, comdat, prefix,
              personality);
    out_.record(ModuleCode::Function);
  }

  void writeMetadata() {
    if (numbers_.moduleMetadata.empty() && module_.namedMetadata.empty())
      return;
    out_.enterBlock(BlockId::Metadata, 3);
    const Abbreviation string = out_.define({literal(MetadataCode::String), arrayOf, fixed(8)});
    const Abbreviation name = out_.define({literal(MetadataCode::Name), arrayOf, fixed(8)});
    for (const MetadataId id : numbers_.moduleMetadata) {
      const Metadata& node = module_[id];
      if (node.kind == MetadataKind::String)
        out_.byteRecord(string, node.text);
      else if (node.kind == MetadataKind::Debug)
        writeDebugNode(node);
      else
        writePlainNode(node);
    }
    for (const NamedMetadata& list : module_.namedMetadata) {
      out_.byteRecord(name, list.name);
      for (const MetadataId operand : list.operands)
        out_.push(numbers_[operand] - 1);
      out_.record(MetadataCode::Named);
    }
    out_.exitBlock();
  }

  void writePlainNode(const Metadata& node) {
    if (node.kind == MetadataKind::Value) {
      out_.push(numbers_[module_.typeOf(node.value)], numbers_[node.value]);
      return out_.record(MetadataCode::Value);
    }
    for (const MetadataId operand : node.operands)
      out_.push(numbers_[operand]);
    out_.record(node.distinct ? MetadataCode::DistinctTuple : MetadataCode::Tuple);
  }

  void writeDebugNode(const Metadata& node) {
    const DebugLayout& layout = layoutOf(node.debugKind);
    out_.push(node.distinct);
    size_t references = 0;
    for (size_t position = 0; position < node.operands.size() + node.numbers.size(); ++position) {
      if (!layout.isReference(position)) {
        out_.push(node.numbers[position - references]);
        continue;
      }
      // The scope of a location cannot be null, so it counts from 0.
      const bool countsFromZero = node.debugKind == DebugKind::Location && references == 0;
      out_.push(numbers_[node.operands[references++]] - countsFromZero);
    }
    out_.record(static_cast<u32>(node.debugKind));
  }

  void writeAttachmentKinds() {
    out_.enterBlock(BlockId::Metadata, 3);
    for (u32 kind = 0; kind < numbers_.attachmentKindCount; ++kind) {
      out_.push(kind);
      writeText(MetadataCode::Kind, module_.nameOf(AttachmentKind{kind}));
    }
    out_.exitBlock();
  }

  void writeGlobalNames() {
    out_.enterBlock(BlockId::Symbols, 4, SharedAbbreviations::forSymbols);
    u32 number = 0;
    const auto writeName = [&](const GlobalValue& global) {
      if (!global.name.empty())
        writeSymbol(writer_, SymbolCode::Value, number, global.name);
      ++number;
    };
    std::for_each(module_.variables.begin(), module_.variables.end(), writeName);
    std::for_each(module_.functions.begin(), module_.functions.end(), writeName);
    out_.exitBlock();
  }

  Writer& writer_;
  const Module& module_;
  const Numbering& numbers_;
  BitWriter& out_;
  std::vector<std::string_view> sections_;
};

size_t expectedSize(const Module& module, const Numbering& numbers) {
  constexpr size_t bytesBeforeBodies = 4096, bytesPerInstruction = 12, bytesPerLocation = 4;
  size_t size = bytesBeforeBodies;
  for (const MetadataId node : numbers.moduleMetadata)
    size += module[node].text.size();
  for (const Function& function : module.functions)
    if (numbers.hasBody(function))
      size += function.instructions.size() * bytesPerInstruction + function.debugLocations.size() * bytesPerLocation;
  return size;
}

} // namespace

void writeSymbol(Writer& writer, u32 code, u32 number, std::string_view name) {
  const SharedAbbreviations& shared = writer.shared;
  const Abbreviation* abbreviation = &shared.symbol8;
  if (isChar6(name))
    abbreviation = code == SymbolCode::Block ? &shared.blockSymbol6 : &shared.symbol6;
  else if (code == SymbolCode::Value && std::all_of(name.begin(), name.end(), [](u8 c) { return c < 0x80; }))
    abbreviation = &shared.symbol7;
  writer.out.push(number);
  writer.out.pushText(name);
  writer.out.record(code, *abbreviation);
}

} // namespace dxilc::dxil::bitcode

namespace dxilc::dxil {

std::vector<u8> writeBitcode(const Module& module, FunctionBodies bodies) {
  bitcode::Numbering numbers(module, bodies);
  const size_t size = bitcode::expectedSize(module, numbers);
  bitcode::Writer writer{module, std::move(numbers), bitcode::BitWriter(size)};
  bitcode::ModuleWriter(writer).write();
  return writer.out.finish();
}

} // namespace dxilc::dxil
