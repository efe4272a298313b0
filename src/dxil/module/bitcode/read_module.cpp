#include "dxil/module/bitcode.h"
#include "dxil/module/bitcode/reader.h"
#include "ops/ops.h"

#include <cstring>

namespace dxilc::dxil::bitcode {
namespace {

/// LLVM allows alignments up to 2^29.
constexpr u64 alignmentCodeLimit = 31;
constexpr size_t maxAttributesInList = 4096;

/// Maps the codes that LLVM no longer writes to those that it does.
Linkage linkageOf(u64 code) {
  switch (code) {
  case 1: return Linkage::WeakAny;
  case 4: return Linkage::LinkOnceAny;
  case 10: return Linkage::WeakOdr;
  case 11: return Linkage::LinkOnceOdr;
  case 13:
  case 14: return Linkage::Private;
  case 5:
  case 6:
  case 15: return Linkage::External;
  default: return code <= static_cast<u8>(Linkage::LinkOnceOdr) ? static_cast<Linkage>(code) : Linkage::External;
  }
}

class ModuleReader {
public:
  explicit ModuleReader(Reader& reader) : reader_(reader), in_(reader.in), module_(reader.module) {}

  void read() {
    module_.triple = module_.dataLayout = {};
    enterModuleBlock();
    for (BitReader::Entry entry; (entry = in_.next()) != BitReader::Entry::End;) {
      if (entry == BitReader::Entry::Record)
        readRecord();
      else
        readBlock();
    }
    if (bodiesRead_ != definitions_.size())
      in_.fail("a function's body is missing");
    for (const auto& [variable, number] : initializers_) {
      const ValueId initializer = reader_.valueAt(number);
      if (module_.typeOf(initializer) != module_.variable(variable).valueType)
        in_.fail("a variable's initialiser has another type");
      module_.variable(variable).initializer = initializer;
    }
  }

private:
  void enterModuleBlock() {
    for (;;) {
      if (in_.next() != BitReader::Entry::Block)
        in_.fail("the bitcode has no module");
      if (in_.block() == BlockId::Module)
        return in_.enterBlock();
      in_.skipBlock();
    }
  }

  void readBlock() {
    switch (in_.block()) {
    case BlockId::AttributeGroups: in_.enterBlock(); return readAttributeGroups();
    case BlockId::Attributes: in_.enterBlock(); return readAttributeLists();
    case BlockId::Types: in_.enterBlock(); return readTypes(reader_);
    case BlockId::Constants: in_.enterBlock(); return readConstants(reader_);
    case BlockId::Metadata:
    case BlockId::MetadataKinds: in_.enterBlock(); return readMetadata(reader_, nullptr);
    case BlockId::Symbols: in_.enterBlock(); return readGlobalNames();
    case BlockId::Function:
      if (bodiesRead_ == definitions_.size())
        in_.fail("a body belongs to no function");
      in_.enterBlock();
      return readFunction(reader_, module_.function(definitions_[bodiesRead_++]));
    default: return in_.skipBlock();
    }
  }

  void readRecord() {
    switch (in_.code()) {
    case ModuleCode::Version:
      if (in_.take() != moduleVersion)
        in_.fail("the module is not in the format of LLVM 3.7");
      break;
    case ModuleCode::Triple: module_.triple = module_.save(in_.takeText()); break;
    case ModuleCode::DataLayout: module_.dataLayout = module_.save(in_.takeText()); break;
    case ModuleCode::SectionName: sections_.push_back(module_.save(in_.takeText())); break;
    case ModuleCode::Variable: readVariable(); break;
    case ModuleCode::Function: readDeclaration(); break;
    case ModuleCode::OldAlias:
    case ModuleCode::Alias: in_.fail("DXIL has no aliases");
    default: break;
    }
  }

  std::string_view takeZeroEndedText() {
    std::string text;
    while (const u64 c = in_.take())
      text += static_cast<char>(c);
    return module_.save(text);
  }

  Attribute takeAttribute(u32 slot) {
    Attribute attribute{.slot = slot};
    const u64 form = in_.take();
    if (form == AttributeForm::Plain || form == AttributeForm::Number) {
      attribute.kind =
          static_cast<AttributeKind>(in_.takeBelow(static_cast<u8>(AttributeKind::Last) + 1, "the attribute"));
      attribute.number = form == AttributeForm::Number ? in_.take() : 0;
    } else if (form == AttributeForm::Key || form == AttributeForm::KeyAndText) {
      attribute.key = takeZeroEndedText();
      attribute.text = form == AttributeForm::KeyAndText ? takeZeroEndedText() : std::string_view();
    } else {
      in_.failOutOfRange("the attribute's form", form);
    }
    return attribute;
  }

  void readAttributeGroups() {
    while (in_.nextRecord()) {
      if (in_.code() != AttributeCode::Group)
        continue;
      std::vector<Attribute>& group = attributeGroups_[in_.take()];
      const auto slot = static_cast<u32>(in_.take());
      while (in_.remaining() != 0)
        group.push_back(takeAttribute(slot));
    }
  }

  void readAttributeLists() {
    while (in_.nextRecord()) {
      if (in_.code() != AttributeCode::List)
        continue;
      std::vector<Attribute> list;
      for (const u64 number : in_.takeRest()) {
        const std::vector<Attribute>& group = attributeGroups_[number];
        if (list.size() + group.size() > maxAttributesInList)
          in_.fail("a list has too many attributes");
        list.insert(list.end(), group.begin(), group.end());
      }
      std::stable_sort(list.begin(), list.end(),
                       [](const Attribute& left, const Attribute& right) { return left.slot < right.slot; });
      reader_.attributeLists.push_back(module_.attributes(list));
    }
  }

  void takePlacement(GlobalValue& global) {
    global.alignment = (1U << reader_.takeAlignmentCode()) >> 1;
    global.section = sections_[in_.takeBelow(sections_.size(), "the section")];
    global.visibility = static_cast<u8>(in_.takeOr(0));
  }

  void readVariable() {
    TypeId type = reader_.takeValueType();
    const u64 details = in_.take();
    auto addressSpace = static_cast<u32>(details >> variableAddressSpaceShift);
    if (!(details & variableHasValueType)) {
      if (module_[type].kind != TypeKind::Pointer)
        in_.fail("a variable's type is not a pointer");
      addressSpace = module_[type].addressSpace;
      type = module_[type].element;
    }
    const ValueId value = reader_.values.emplace_back(module_.addVariable({}, type, addressSpace));
    if (const u64 initializerPlusOne = in_.take())
      initializers_.emplace_back(value, initializerPlusOne - 1);

    Variable& variable = module_.variable(value);
    variable.isConstant = details & variableIsConstant;
    variable.linkage = linkageOf(in_.take());
    takePlacement(variable);
    variable.threadLocalMode = static_cast<u8>(in_.takeOr(0));
    variable.unnamedAddress = in_.takeOr(0) != 0;
    variable.externallyInitialized = in_.takeOr(0) != 0;
    variable.dllStorage = static_cast<u8>(in_.takeOr(0));
  }

  void readDeclaration() {
    TypeId type = reader_.takeType();
    if (module_[type].kind == TypeKind::Pointer)
      type = module_[type].element;
    if (module_[type].kind != TypeKind::Function)
      in_.fail("a function's type is not a function type");
    const ValueId value = reader_.values.emplace_back(module_.addFunction({}, type));

    Function& function = module_.function(value);
    function.callingConvention = static_cast<u32>(in_.takeBelow(1024, "the calling convention"));
    if (in_.take() == 0)
      definitions_.push_back(value);
    function.linkage = linkageOf(in_.take());
    function.attributes = reader_.takeAttributes();
    takePlacement(function);
    in_.takeOr(0); // The garbage collector.
    function.unnamedAddress = in_.takeOr(0) != 0;
    in_.takeOr(0); // The prologue.
    function.dllStorage = static_cast<u8>(in_.takeOr(0));
  }

  void readGlobalNames() {
    while (in_.nextRecord()) {
      if (in_.code() != SymbolCode::Value)
        continue;
      const ValueId value = reader_.valueAt(in_.take());
      const std::string_view name = module_.save(in_.takeText());
      if (kindOf(value) == ValueKind::Variable) {
        module_.variable(value).name = name;
      } else if (kindOf(value) == ValueKind::Function) {
        module_.function(value).name = name;
        module_.function(value).isDxilOp = name.starts_with(ops::declarationPrefix);
      }
    }
  }

  Reader& reader_;
  BitReader& in_;
  Module& module_;
  HashMap<u64, std::vector<Attribute>> attributeGroups_;
  std::vector<std::string_view> sections_{std::string_view()};
  std::vector<std::pair<ValueId, u64>> initializers_;
  std::vector<ValueId> definitions_;
  size_t bodiesRead_ = 0;
};

} // namespace

TypeId Reader::takeType() { return types[in.takeBelow(types.size(), "the type")]; }

TypeId Reader::takeValueType() {
  const TypeId type = takeType();
  if (type <= TypeId::Metadata || module[type].kind == TypeKind::Function)
    in.fail("a value has a type that has no values");
  return type;
}

AttributesId Reader::takeAttributes() {
  return attributeLists[in.takeBelow(attributeLists.size(), "the attribute list")];
}

u8 Reader::takeAlignmentCode() { return static_cast<u8>(in.takeBelow(alignmentCodeLimit, "the alignment")); }

Opcode Reader::takeBinaryOpcode(TypeId operands) {
  const BinaryOpcodes& opcodes = binaryOpcodes[in.takeBelow(std::size(binaryOpcodes), "the binary operation")];
  return module[module.scalarType(operands)].isFloatingPoint() ? opcodes.floatingPoint : opcodes.integer;
}

Opcode Reader::takeCastOpcode() {
  return static_cast<Opcode>(static_cast<u8>(Opcode::Trunc) +
                             in.takeBelow(castCodeOf(Opcode::AddrSpaceCast) + 1, "the cast"));
}

Predicate Reader::takePredicate() {
  const auto predicate = static_cast<Predicate>(in.takeBelow(static_cast<u8>(Predicate::SLe) + 1, "the predicate"));
  if (predicate > Predicate::True && !comparesIntegers(predicate))
    in.failOutOfRange("the predicate", static_cast<u8>(predicate));
  return predicate;
}

ValueId Reader::valueAt(u64 number) const {
  if (number >= values.size())
    in.failOutOfRange("the value", number);
  return values[number];
}

MetadataId Reader::metadataAt(u64 number) const {
  if (number >= metadataCount())
    in.failOutOfRange("the metadata node", number);
  return idOfMetadata(number);
}

} // namespace dxilc::dxil::bitcode

namespace dxilc::dxil {

bool isBitcode(std::span<const u8> file) {
  return file.size() >= sizeof bitcode::magic && std::memcmp(file.data(), &bitcode::magic, sizeof bitcode::magic) == 0;
}

Module readBitcode(std::span<const u8> bitcode, size_t fileOffset) {
  bitcode::Reader reader{.in = {bitcode, fileOffset}};
  bitcode::ModuleReader(reader).read();
  return std::move(reader.module);
}

} // namespace dxilc::dxil
