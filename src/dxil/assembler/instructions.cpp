#include "dxil/assembler/body.h"
#include "dxil/module/printer.h"

namespace dxilc::dxil::assembler {
namespace {

class InstructionParser {
public:
  InstructionParser(Parser& parser, Locals& locals, std::vector<ValueId>& operands)
      : parser_(parser), in_(parser.in), module_(parser.module), locals_(locals), operands_(operands),
        start_(in_.peek()) {}

  std::optional<Instruction> parse() {
    const u8 tail = in_.accept("tail") ? flag::tail : in_.accept("musttail") ? flag::mustTail : 0;
    const std::optional<Instruction> head = tail == 0 || in_.at("call") ? acceptOpcode(in_) : std::nullopt;
    if (!head)
      in_.failExpecting("an instruction");
    result_ = *head;
    result_.flags |= tail;
    result_.type = parseOperands();
    return isDropped_ ? std::nullopt : std::optional(result_);
  }

private:
  /// Gives the type of the result, as do the others that parse an instruction's operands.
  TypeId parseOperands() {
    if (isBinary(result_.opcode))
      return parsePair();
    if (isCast(result_.opcode))
      return parseConversion("to");
    switch (result_.opcode) {
    case Opcode::Call: return parseCall();
    case Opcode::ICmp:
    case Opcode::FCmp: return module_.comparisonType(parsePair());
    case Opcode::Select: return parseTypedList(3)[1];
    case Opcode::Phi: return parsePhi();
    case Opcode::ExtractValue: return parseLiteralIndices(parseTyped());
    case Opcode::InsertValue: return parseInsertValue();
    case Opcode::ExtractElement: return requireVector(parseTypedList(2)[0]).element;
    case Opcode::InsertElement:
    case Opcode::ShuffleVector: return parseVectorUpdate();
    case Opcode::Alloca: return parseAlloca();
    case Opcode::GetElementPtr: return parseGep();
    case Opcode::Load: return parseLoad();
    case Opcode::Store: return parseStore();
    case Opcode::AtomicRmw: return parseAtomicRmw();
    case Opcode::CmpXchg: return parseCmpXchg();
    case Opcode::VaArg: return parseConversion(",");
    case Opcode::Fence: parseOrdering(); break;
    case Opcode::Ret: parseRet(); break;
    case Opcode::Br: parseBranch(); break;
    case Opcode::Switch: parseSwitch(); break;
    default: break;
    }
    return TypeId::Void;
  }

  // Operands

  TypeId parseValue(TypeId type) {
    operands_.push_back(locals_.parseValue(type));
    return type;
  }
  TypeId parseTyped() { return parseValue(parseValueType(parser_)); }

  std::array<TypeId, 3> parseTypedList(size_t count) {
    std::array<TypeId, 3> types{parseTyped()};
    for (size_t i = 1; i < count; ++i) {
      in_.expect(",");
      types[i] = parseTyped();
    }
    return types;
  }

  TypeId parsePair() {
    const TypeId type = parseTyped();
    in_.expect(",");
    return parseValue(type);
  }

  void parseLabel() {
    in_.expect("label");
    parseValue(TypeId::Label);
  }

  /// Takes a comma, unless it is the one before an alignment or an attachment.
  bool hasMore() { return !in_.at(TokenKind::Metadata, 1) && !in_.at("align", 1) && in_.accept(","); }

  const Type& requireVector(TypeId type) const {
    return requireKind(parser_, start_, type, TypeKind::Vector, "a vector");
  }
  TypeId pointeeOf(TypeId type) const {
    return requireKind(parser_, start_, type, TypeKind::Pointer, "a pointer").element;
  }

  // Computation

  TypeId parseConversion(std::string_view separator) {
    parseTyped();
    in_.expect(separator);
    return parseValueType(parser_);
  }

  TypeId parsePhi() {
    const TypeId type = parseValueType(parser_);
    do {
      in_.expect("[");
      parseValue(type);
      in_.expect(",");
      parseValue(TypeId::Label);
      in_.expect("]");
    } while (hasMore());
    return type;
  }

  /// Gives the type that they select.
  TypeId parseLiteralIndices(TypeId type) {
    in_.expect(",");
    do {
      const Type& aggregate = module_[type];
      const u64 count = aggregate.kind == TypeKind::Array    ? aggregate.count
                        : aggregate.kind == TypeKind::Struct ? aggregate.members.size()
                                                             : 0;
      const Token& start = in_.peek();
      const u64 index = in_.takeUnsigned(maxValueIndex - 1);
      if (index >= count)
        in_.fail(start, "{} has no member {}", printType(module_, type), index);
      operands_.push_back(makeValue(ValueKind::Literal, static_cast<u32>(index)));
      type = module_.memberType(type, index);
    } while (hasMore());
    return type;
  }

  TypeId parseInsertValue() {
    const TypeId type = parseTypedList(2)[0];
    parseLiteralIndices(type);
    return type;
  }

  TypeId parseVectorUpdate() {
    const auto [vector, second, third] = parseTypedList(3);
    const TypeId element = requireVector(vector).element;
    if (result_.opcode == Opcode::InsertElement)
      return vector;
    return module_.vectorType(element, static_cast<u32>(requireVector(third).count));
  }

  // Calls

  /// The signature of the callee, or None if the call is dropped.
  TypeId parseCallee() {
    if (parser_.isDropped(in_.peek())) {
      in_.take();
      isDropped_ = true;
      return TypeId::None;
    }
    const Token& name = in_.peek();
    const ValueId callee = parseConstant(parser_, TypeId::None);
    result_.subject = static_cast<u32>(callee);
    const TypeId signature = module_[module_.typeOf(callee)].element;
    requireKind(parser_, name, signature, TypeKind::Function, "a function");
    return signature;
  }

  /// `expected` is None for an argument that has no parameter.
  void parseArgument(TypeId expected, u32 slot, std::vector<Attribute>& attributes) {
    const Token& start = in_.peek();
    const bool mayBeMetadata = isDropped_ || expected != TypeId::None;
    const TypeId type = mayBeMetadata ? parseParameterType(parser_) : parseValueType(parser_);
    if (expected != TypeId::None && type != expected)
      in_.fail(start, "the parameter has type {}", printType(module_, expected));
    parseAttributes(parser_, slot, attributes);
    operands_.push_back(type == TypeId::Metadata ? locals_.parseMetadataArgument() : locals_.parseValue(type));
  }

  TypeId parseCall() {
    std::vector<Attribute> attributes;
    parseCallingConvention(in_);
    parseAttributes(parser_, Attribute::ofResult, attributes);
    const Token& typeStart = in_.peek();
    const TypeId stated = parseType(parser_), signatureId = parseCallee();
    const Type signature = module_[signatureId];
    if (!isDropped_ && stated != signature.element && stated != signatureId)
      in_.fail(typeStart, "the callee has type {}", printType(module_, signatureId));

    u32 count = 0;
    in_.expect("(");
    in_.takeList(")", [&] {
      parseArgument(count < signature.members.size() ? signature.members[count] : TypeId::None,
                    Attribute::ofFirstParameter + count, attributes);
      ++count;
    });
    if (!isDropped_ && (signature.variadic ? count < signature.members.size() : count != signature.members.size()))
      in_.fail(start_, "the call has {} arguments, but the callee takes {}", count, signature.members.size());
    parseAttributes(parser_, Attribute::ofFunction, attributes);
    result_.attributes = module_.attributes(attributes);
    return isDropped_ || signature.element == TypeId::Void ? TypeId::Void
                                                           : requireValueType(parser_, typeStart, signature.element);
  }

  // Control flow

  void parseRet() {
    if (!in_.accept("void"))
      parseTyped();
  }

  void parseBranch() {
    if (!in_.at("label")) {
      parseTyped();
      in_.expect(",");
      parseLabel();
      in_.expect(",");
    }
    parseLabel();
  }

  void parseSwitch() {
    parseTyped();
    in_.expect(",");
    parseLabel();
    in_.expect("[");
    while (!in_.accept("]")) {
      const Token& start = in_.peek();
      if (!module_.integerValue(operands_.emplace_back(parseTypedConstant(parser_))))
        in_.fail(start, "a case must be an integer");
      in_.expect(",");
      parseLabel();
    }
  }

  // Memory

  void acceptFlag(std::string_view word, u8 flag) { result_.flags |= in_.accept(word) ? flag : 0; }
  Ordering takeOrdering() { return static_cast<Ordering>(in_.takeOneOf(assembly::orderings, "an ordering")); }

  void parseOrdering() {
    acceptFlag("singlethread", flag::singleThread);
    result_.ordering = takeOrdering();
  }

  TypeId parseAlloca() {
    acceptFlag("inalloca", flag::inAlloca);
    const TypeId type = parseValueType(parser_);
    result_.subject = indexOf(type);
    if (hasMore())
      parseTyped();
    else
      operands_.push_back(module_.int32(1));
    return module_.pointerType(type);
  }

  TypeId parseGep() {
    const TypeId source = parseValueType(parser_);
    result_.subject = indexOf(source);
    in_.expect(",");
    const TypeId pointer = parseTyped();
    const size_t firstIndex = operands_.size();
    while (hasMore())
      parseTyped();
    return typeOfGep(parser_, start_, source, pointer, std::span(operands_).subspan(firstIndex));
  }

  TypeId parseLoad() {
    const bool isAtomic = in_.accept("atomic");
    acceptFlag("volatile", flag::isVolatile);
    const TypeId type = parseValueType(parser_);
    in_.expect(",");
    pointeeOf(parseTyped());
    if (isAtomic)
      parseOrdering();
    return type;
  }

  TypeId parseStore() {
    const bool isAtomic = in_.accept("atomic");
    acceptFlag("volatile", flag::isVolatile);
    pointeeOf(parseTypedList(2)[1]);
    std::swap(operands_.back(), operands_[operands_.size() - 2]);
    if (isAtomic)
      parseOrdering();
    return TypeId::Void;
  }

  TypeId parseAtomicRmw() {
    acceptFlag("volatile", flag::isVolatile);
    result_.atomicOp = static_cast<AtomicOp>(in_.takeOneOf(assembly::atomicOps, "an atomic operation"));
    const std::array types = parseTypedList(2);
    pointeeOf(types[0]);
    parseOrdering();
    return types[1];
  }

  TypeId parseCmpXchg() {
    acceptFlag("weak", flag::weak);
    acceptFlag("volatile", flag::isVolatile);
    const std::array types = parseTypedList(3);
    pointeeOf(types[0]);
    parseOrdering();
    result_.failureOrdering = takeOrdering();
    return module_.literalStructType(std::array{types[1], TypeId::I1});
  }

  Parser& parser_;
  Tokens& in_;
  Module& module_;
  Locals& locals_;
  std::vector<ValueId>& operands_;
  const Token& start_;
  Instruction result_;
  bool isDropped_ = false;
};

} // namespace

std::optional<Instruction> parseInstruction(Parser& parser, Locals& locals, std::vector<ValueId>& operands) {
  return InstructionParser(parser, locals, operands).parse();
}

} // namespace dxilc::dxil::assembler
