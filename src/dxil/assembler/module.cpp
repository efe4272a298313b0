#include "dxil/assembler/body.h"

#include <algorithm>
#include <array>

namespace dxilc::dxil {
namespace assembler {
namespace {

/// In the order in which they are parsed.
enum class Definition : u8 { Target, Struct, AttributeGroup, Variable, Function, Metadata, None };

/// Nothing within a definition looks like the start of one, so a missing bracket cannot hide those after it.
Definition definitionAt(const Tokens& in) {
  switch (in.peek().kind) {
  case TokenKind::Local: return in.at("=", 1) && in.at("type", 2) ? Definition::Struct : Definition::None;
  case TokenKind::Global: return in.at("=", 1) ? Definition::Variable : Definition::None;
  case TokenKind::Metadata: return in.at("=", 1) ? Definition::Metadata : Definition::None;
  case TokenKind::Word:
    return in.at("define") || in.at("declare") ? Definition::Function
           : in.at("attributes")               ? Definition::AttributeGroup
           : in.at("target")                   ? Definition::Target
                                               : Definition::None;
  default: return Definition::None;
  }
}

bool isDebugVersionFlag(const Module& module, MetadataId flag) {
  const std::span<const MetadataId> parts = module[flag].operands;
  return parts.size() > 1 &&
         (module[parts[1]].text == "Dwarf Version" || module[parts[1]].text == "Debug Info Version");
}

void dropDebugMetadata(Module& module) {
  for (NamedMetadata& list : module.namedMetadata)
    if (list.name == "llvm.module.flags")
      std::erase_if(list.operands, [&](MetadataId flag) { return isDebugVersionFlag(module, flag); });
  std::erase_if(module.namedMetadata, [](const NamedMetadata& list) {
    return list.name.starts_with("llvm.dbg.") || list.name.starts_with("dx.source.") ||
           (list.name == "llvm.module.flags" && list.operands.empty());
  });
}

class ModuleParser {
public:
  explicit ModuleParser(Parser& parser) : parser_(parser), in_(parser.in), module_(parser.module) {}

  void parse() {
    module_.triple = module_.dataLayout = {};
    findDefinitions();
    for (const size_t start : startsOf(Definition::Struct))
      parser_.define(parser_.structs, seek(start), {start + 3});
    for (const size_t start : startsOf(Definition::Struct))
      structNamed(parser_, seek(start));
    parseEach(Definition::Target, [&] { parseTarget(); });
    parseEach(Definition::AttributeGroup, [&] { parseAttributeGroup(parser_); });

    for (const size_t start : startsOf(Definition::Variable))
      declareVariable(start);
    for (const size_t start : startsOf(Definition::Function))
      declareFunction(start);
    for (const size_t start : startsOf(Definition::Metadata))
      if (isNumbered(seek(start)))
        parser_.define(parser_.nodes, in_.peek(), module_.addMetadata({}));

    parseEach(Definition::Metadata, [&] { parseMetadataDefinition(); });
    for (const Unfinished& global : unfinished_)
      finish(global);
    if (parser_.debugInfo == DebugInfo::Drop)
      dropDebugMetadata(module_);
  }

private:
  /// A global whose initialiser or body waits until all that it can name is known.
  struct Unfinished {
    ValueId value;
    size_t position;
    bool isDefinition;
    std::vector<Token> parameterNames;
  };

  void findDefinitions() {
    requireEndOfDefinition(in_);
    for (; !in_.at(TokenKind::End); in_.take())
      if (const Definition kind = definitionAt(in_); kind != Definition::None)
        startsOf(kind).push_back(in_.position);
  }

  std::vector<size_t>& startsOf(Definition kind) { return starts_[static_cast<size_t>(kind)]; }
  bool isNumbered(const Token& name) { return in_.nameOf(name).first.empty(); }

  const Token& seek(size_t position) {
    in_.position = position;
    return in_.peek();
  }

  template <class Parse> void parseEach(Definition kind, Parse parseOne) {
    for (const size_t start : startsOf(kind)) {
      seek(start);
      parseOne();
      requireEndOfDefinition(in_);
    }
  }

  void parseTarget() {
    in_.expect("target");
    const bool isTriple = in_.accept("triple");
    if (!isTriple)
      in_.expect("datalayout");
    in_.expect("=");
    (isTriple ? module_.triple : module_.dataLayout) = module_.save(in_.takeString());
  }

  void parseMetadataDefinition() {
    const Token& name = in_.take();
    in_.expect("=");
    if (isNumbered(name))
      return parseNodeDefinition(parser_, parser_.lookUp(parser_.nodes, name));
    NamedMetadata list{module_.save(in_.textOf(name))};
    parser_.define(listNames_, name, true);
    in_.expect("!");
    in_.expect("{");
    in_.takeList("}", [&] { list.operands.push_back(parseNode(parser_)); });
    module_.namedMetadata.push_back(std::move(list));
  }

  // Globals

  struct Prefix {
    std::optional<u64> linkage;
    u64 visibility;
    u64 dllStorage;
  };

  Prefix parsePrefix() {
    return {in_.acceptOneOf(assembly::linkages), in_.acceptOneOf(assembly::visibilities).value_or(0),
            in_.acceptOneOf(assembly::dllStorages).value_or(0)};
  }

  void enter(ValueId value, GlobalValue& global, const Token& name, const Prefix& prefix) {
    parser_.define(parser_.globals, name, value);
    global.loc = locOf(name);
    global.linkage = static_cast<Linkage>(prefix.linkage.value_or(0));
    global.visibility = static_cast<u8>(prefix.visibility);
    global.dllStorage = static_cast<u8>(prefix.dllStorage);
  }

  void declareVariable(size_t start) {
    const Token& name = seek(start);
    seek(start + 2);
    const Prefix prefix = parsePrefix();
    const bool isThreadLocal = in_.accept("thread_local"), unnamedAddress = in_.accept("unnamed_addr");
    const u32 addressSpace = parseAddressSpace(in_);
    const bool externallyInitialized = in_.accept("externally_initialized"), isConstant = in_.accept("constant");
    if (!isConstant)
      in_.expect("global");
    const ValueId value = module_.addVariable(in_.nameOf(name).first, parseValueType(parser_), addressSpace);
    Variable& variable = module_.variable(value);
    enter(value, variable, name, prefix);
    variable.threadLocalMode = isThreadLocal;
    variable.unnamedAddress = unnamedAddress;
    variable.externallyInitialized = externallyInitialized;
    variable.isConstant = isConstant;
    const bool isExternal = variable.linkage == Linkage::External || variable.linkage == Linkage::ExternalWeak;
    unfinished_.push_back({value, in_.position, !(prefix.linkage && isExternal)});
  }

  void declareFunction(size_t start) {
    seek(start);
    Unfinished rest{.isDefinition = in_.spellingOf(in_.take()) == "define"};
    const Prefix prefix = parsePrefix();
    const u32 convention = parseCallingConvention(in_);
    std::vector<Attribute> attributes;
    parseAttributes(parser_, Attribute::ofResult, attributes);
    const TypeId result = parseType(parser_);
    const Token& name = in_.take(TokenKind::Global, "the function's name");
    if (parser_.isDropped(name))
      return;

    in_.expect("(");
    const TypeId type = parseParameters(parser_, result, [&](u32 index) {
      parseAttributes(parser_, Attribute::ofFirstParameter + index, attributes);
      rest.parameterNames.push_back(in_.at(TokenKind::Local) ? in_.take() : Token{});
    });
    const bool unnamedAddress = in_.accept("unnamed_addr");
    parseAttributes(parser_, Attribute::ofFunction, attributes);

    rest.value = module_.addFunction(in_.nameOf(name).first, type, module_.attributes(attributes));
    rest.position = in_.position;
    Function& function = module_.function(rest.value);
    enter(rest.value, function, name, prefix);
    function.callingConvention = convention;
    function.unnamedAddress = unnamedAddress;
    unfinished_.push_back(std::move(rest));
  }

  /// A section and an alignment, which have commas before them in a variable.
  void parsePlacement(GlobalValue& global, bool hasCommas) {
    const auto accept = [&](std::string_view word) {
      return in_.at(word, hasCommas) && (!hasCommas || in_.accept(",")) && in_.accept(word);
    };
    if (accept("section"))
      global.section = module_.save(in_.takeString());
    if (accept("align"))
      global.alignment = parseAlignment(in_);
  }

  void finish(const Unfinished& global) {
    seek(global.position);
    if (kindOf(global.value) == ValueKind::Variable) {
      Variable& variable = module_.variable(global.value);
      if (global.isDefinition)
        variable.initializer = parseConstant(parser_, variable.valueType);
      parsePlacement(variable, true);
    } else {
      parsePlacement(module_.function(global.value), false);
      if (global.isDefinition)
        parseBody(parser_, module_.function(global.value), global.parameterNames);
    }
    requireEndOfDefinition(in_);
  }

  Parser& parser_;
  Tokens& in_;
  Module& module_;
  /// Positions among the tokens, indexed by Definition.
  std::array<std::vector<size_t>, static_cast<size_t>(Definition::None)> starts_;
  std::vector<Unfinished> unfinished_;
  HashMap<Name, bool> listNames_;
};

} // namespace

void requireEndOfDefinition(const Tokens& in) {
  if (!in.at(TokenKind::End) && definitionAt(in) == Definition::None)
    in.failExpecting("a definition");
}

bool Parser::isDropped(const Token& name) {
  return debugInfo == DebugInfo::Drop && name.kind == TokenKind::Global && in.textOf(name).starts_with("llvm.dbg.");
}

} // namespace assembler

Module parseAssembly(std::string_view text, DebugInfo debugInfo) {
  assembler::Parser parser{assembler::Tokens(text), debugInfo};
  assembler::ModuleParser(parser).parse();
  return std::move(parser.module);
}

} // namespace dxilc::dxil
