#include "damage.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/bitcode/bit_writer.h"
#include "dxil/module/builder.h"
#include "dxil/module/data_layout.h"
#include "dxil/module/printer.h"

#include <functional>

namespace dxilc::dxil {
namespace {

std::string assemblyOf(const Module& module) {
  std::string text;
  printModule(text, module);
  return text;
}

void addConstantTables(Module& module) {
  const auto define = [&](std::string_view name, ValueId initializer) {
    Variable& variable = module.variable(module.addVariable(name, module.typeOf(initializer)));
    variable.initializer = initializer;
    variable.linkage = Linkage::Internal;
    variable.isConstant = variable.unnamedAddress = true;
  };
  const u64 floats[] = {0x3f800000, 0x3dcccccd, 0x7f800000, 0x80000000}, halves[] = {0x3c00, 0},
            bytes[] = {'a', '"', 0};
  define("floats", module.scalars(module.arrayType(TypeId::Float, 4), floats));
  define("halves", module.scalars(module.arrayType(TypeId::Half, 2), halves));
  define("\1?text", module.scalars(module.arrayType(TypeId::I8, 3), bytes));
  const TypeId pair = module.structType("struct.Pair<int>", {TypeId::I64, module.vectorType(TypeId::I1, 2)});
  const ValueId fields[] = {module.int64(u64{1} << 63), module.zero(module.memberType(pair, 1))};
  define("", module.aggregate(pair, fields));
}

void addMemoryAccesses(Module& module, FunctionBuilder& code, ValueId index) {
  const ValueId shared = module.addVariable("shared", module.arrayType(TypeId::I32, 8), 3);
  module.variable(shared).alignment = 4;
  const ValueId zero = module.int32(0);
  const ValueId local = code.gep(std::array{code.allocate(module.arrayType(TypeId::I32, 4), 4), zero, index});
  const ValueId fixed = module.constantGep(std::array{shared, zero, module.int32(5)});
  code.store(local, code.atomicRmw(AtomicOp::UMax, fixed, index), 4);
  code.extractValue(code.compareExchange(fixed, zero, code.load(local, 4)), 0);
  code.load(module.constantCast(Opcode::BitCast, fixed, module.pointerType(TypeId::Float, 3)), 4);
}

void addVectorAccesses(Module& module, FunctionBuilder& code, ValueId value) {
  const u64 lanes[] = {1, 0, 3};
  const ValueId pair = code.insertElement(module.undef(module.vectorType(TypeId::I32, 2)), value, module.int32(1));
  const ValueId mixed = code.shuffleVector(pair, pair, module.scalars(module.vectorType(TypeId::I32, 3), lanes));
  const ValueId lane = code.extractElement(code.compare(Predicate::SLt, mixed, mixed), value);
  code.insertValue(module.undef(module.literalStructType(std::array{TypeId::I32, TypeId::I1})), lane, 1);
}

/// Describes the function's last instruction as a variable.
void addDebugInformation(Module& module, FunctionBuilder& code) {
  const auto node = [&](DebugKind kind, std::initializer_list<MetadataId> operands,
                        std::initializer_list<u64> numbers) {
    return module.addMetadata(
        {.kind = MetadataKind::Debug, .debugKind = kind, .operands = operands, .numbers = numbers});
  };
  const auto operand = [](MetadataId id) { return makeValue(ValueKind::Metadata, indexOf(id)); };
  const MetadataId none = MetadataId::Null;
  const MetadataId file = node(DebugKind::File, {module.stringNode("a.hlsl"), none}, {});
  const MetadataId scope =
      node(DebugKind::Subprogram, {none, module.stringNode("sum"), none, file, none, none, none, none, none, none},
           {3, 0, 1, 3, 0, 0, 256, 0});
  const MetadataId type = node(DebugKind::BasicType, {module.stringNode("float")}, {0x24, 32, 32, 4});
  const MetadataId variable =
      node(DebugKind::LocalVariable, {scope, module.stringNode("x"), file, type}, {0x100, 4, 0, 0});

  const TypeId parameters[] = {TypeId::Metadata, TypeId::I64, TypeId::Metadata, TypeId::Metadata};
  const ValueId intrinsic =
      module.addFunction("llvm.dbg.value", module.functionType(TypeId::Void, parameters),
                         module.functionAttributes({AttributeKind::NoUnwind, AttributeKind::ReadNone}));
  Function& function = code.function();
  const ValueId last = makeValue(ValueKind::Instruction, static_cast<u32>(function.instructions.size() - 1));
  code.call(intrinsic, std::array{operand(module.valueNode(last)), module.int64(0), operand(variable),
                                  operand(node(DebugKind::Expression, {}, {0x9d, 0, 16}))});
  function.debugLocations.resize(indexOf(last));
  function.debugLocations.resize(function.instructions.size(), {4, 9, scope});
}

/// Has each kind of type, constant, instruction and metadata that DXIL uses.
Module makeVariedModule() {
  Module module;
  addConstantTables(module);
  const Attribute attributes[] = {{.kind = AttributeKind::ZeroExtend, .slot = Attribute::ofFirstParameter},
                                  {.kind = AttributeKind::NoUnwind},
                                  {.key = "fp32-denorm-mode", .text = "ftz"}};
  const ValueId sum = module.addFunction("sum", module.functionType(TypeId::Float, std::array{TypeId::I32}),
                                         module.attributes(attributes));
  const ValueId limit = makeValue(ValueKind::Argument, 0);
  FunctionBuilder code(module, sum);
  const ValueId exit = code.newLabel(), loop = code.newLabel(), dead = code.newLabel(), entry = code.newLabel();

  code.beginBlock(entry);
  addMemoryAccesses(module, code, limit);
  addVectorAccesses(module, code, limit);
  code.switchOn(std::array{limit, loop, module.int32(-1), dead});
  code.beginBlock(dead);
  code.unreachable();

  code.beginBlock(loop);
  const ValueId counter = code.phi(TypeId::I32, 2);
  const ValueId next = code.binary(Opcode::Add, counter, module.int32(1), flag::noUnsignedWrap | flag::noSignedWrap);
  code.setIncoming(counter, 0, module.int32(0), entry);
  code.setIncoming(counter, 1, next, loop);
  const MetadataId hint[] = {module.stringNode("dx.controlflow.hints"), module.int32Node(1)};
  code.attach(code.branch(code.compare(Predicate::ULt, next, limit), loop, exit), AttachmentKind::ControlFlowHints,
              module.selfReferentialTuple(hint));

  code.beginBlock(exit);
  const ValueId real = code.cast(Opcode::UIToFP, next, TypeId::Float);
  const ValueId half = code.binary(Opcode::FDiv, real, module.float32(2));
  code.mark(half, AttachmentKind::Precise);
  const ValueId result = code.select(code.compare(Predicate::FUNe, half, real, flag::fast), half, real);
  addDebugInformation(module, code);
  code.ret(result);
  code.finish();
  module.function(sum).names = {{next, "next"}, {limit, "the limit"}, {makeValue(ValueKind::Block, 2), "loop"}};
  module.setNamedMetadata("entries", {module.tuple({module.valueNode(sum), MetadataId::Null, module.tuple({})})});
  return module;
}

constexpr std::string_view variedAssembly =
    R"text(target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%"struct.Pair<int>" = type { i64, <2 x i1> }

@floats = internal unnamed_addr constant [4 x float] [float 1.000000e+00, float 0x3FB99999A0000000, float 0x7FF0000000000000, float -0.000000e+00]
@halves = internal unnamed_addr constant [2 x half] [half 0xH3C00, half 0xH0000]
@"\01?text" = internal unnamed_addr constant [3 x i8] c"a\22\00"
@0 = internal unnamed_addr constant %"struct.Pair<int>" { i64 -9223372036854775808, <2 x i1> zeroinitializer }
@shared = external addrspace(3) global [8 x i32], align 4

; Function Attrs: nounwind
define float @sum(i32 zeroext %"the limit") #0 {
  %1 = alloca [4 x i32], align 4
  %2 = getelementptr inbounds [4 x i32], [4 x i32]* %1, i32 0, i32 %"the limit"
  %3 = atomicrmw umax i32 addrspace(3)* getelementptr inbounds ([8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 5), i32 %"the limit" seq_cst
  store i32 %3, i32* %2, align 4
  %4 = load i32, i32* %2, align 4
  %5 = cmpxchg i32 addrspace(3)* getelementptr inbounds ([8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 5), i32 0, i32 %4 seq_cst seq_cst
  %6 = extractvalue { i32, i1 } %5, 0
  %7 = load float, float addrspace(3)* bitcast (i32 addrspace(3)* getelementptr inbounds ([8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 5) to float addrspace(3)*), align 4
  %8 = insertelement <2 x i32> undef, i32 %"the limit", i32 1
  %9 = shufflevector <2 x i32> %8, <2 x i32> %8, <3 x i32> <i32 1, i32 0, i32 3>
  %10 = icmp slt <3 x i32> %9, %9
  %11 = extractelement <3 x i1> %10, i32 %"the limit"
  %12 = insertvalue { i32, i1 } undef, i1 %11, 1
  switch i32 %"the limit", label %loop [
    i32 -1, label %13
  ]

; <label>:13                                      ; preds = %0
  unreachable

loop:                                             ; preds = %loop, %0
  %14 = phi i32 [ 0, %0 ], [ %next, %loop ]
  %next = add nuw nsw i32 %14, 1
  %15 = icmp ult i32 %next, %"the limit"
  br i1 %15, label %loop, label %16, !dx.controlflow.hints !2

; <label>:16                                      ; preds = %loop
  %17 = uitofp i32 %next to float
  %18 = fdiv float %17, 2.000000e+00, !dx.precise !3
  %19 = fcmp fast une float %18, %17
  %20 = select i1 %19, float %18, float %17, !dbg !4
  call void @llvm.dbg.value(metadata float %20, i64 0, metadata !7, metadata !9), !dbg !4
  ret float %20
}

; Function Attrs: nounwind readnone
declare void @llvm.dbg.value(metadata, i64, metadata, metadata) #1

attributes #0 = { nounwind "fp32-denorm-mode"="ftz" }
attributes #1 = { nounwind readnone }

!entries = !{!0}

!0 = !{float (i32)* @sum, null, !1}
!1 = !{}
!2 = distinct !{!2, !"dx.controlflow.hints", i32 1}
!3 = !{i32 1}
!4 = !DILocation(line: 4, column: 9, scope: !5)
!5 = !DISubprogram(name: "sum", scope: null, file: !6, line: 3, isLocal: false, isDefinition: true, scopeLine: 3, flags: DIFlagPrototyped, isOptimized: false)
!6 = !DIFile(filename: "a.hlsl", directory: "")
!7 = !DILocalVariable(tag: DW_TAG_auto_variable, name: "x", scope: !5, file: !6, line: 4, type: !8)
!8 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!9 = !DIExpression(DW_OP_bit_piece, 0, 16)
)text";

TEST(Bitcode, KeepsEverything) {
  const Module module = makeVariedModule();
  EXPECT_EQ(assemblyOf(module), variedAssembly);
  const std::vector<u8> bitcode = writeBitcode(module);
  EXPECT_EQ(bitcode, writeBitcode(makeVariedModule()));
  EXPECT_EQ(assemblyOf(readBitcode(bitcode)), variedAssembly);
}

TEST(Bitcode, DropsBodiesAndWhatOnlyTheyUse) {
  const Module module = readBitcode(writeBitcode(makeVariedModule(), FunctionBodies::Drop));
  EXPECT_TRUE(module.functions[0].isDeclaration());
  EXPECT_EQ(module.metadataCount(), 4U); // Null, the function, and two tuples.
}

TEST(Bitcode, KeepsAValueThatIsUsedBeforeItsDefinition) {
  Module module;
  FunctionBuilder code(module, module.addFunction("f", module.functionType(TypeId::I64, {})));
  const ValueId use = code.newLabel(), definition = code.newLabel(), later = makeValue(ValueKind::Instruction, 3);
  code.beginBlock(code.newLabel());
  code.branch(definition);
  code.beginBlock(use);
  code.ret(code.cast(Opcode::SExt, later, TypeId::I64));
  code.beginBlock(definition);
  ASSERT_EQ(code.binary(Opcode::Mul, module.int32(6), module.int32(7)), later);
  code.branch(use);
  code.finish();
  EXPECT_EQ(assemblyOf(readBitcode(writeBitcode(module))), assemblyOf(module));
}

TEST(Bitcode, LeavesATypeMismatchToTheValidator) {
  Module module;
  FunctionBuilder code(module, module.addFunction("f", module.functionType(TypeId::Void, {})));
  code.beginBlock(code.newLabel());
  const ValueId gep = code.gep(std::array{code.allocate(module.arrayType(TypeId::Float, 4), 4), module.int32(2)});
  code[gep].subject = indexOf(TypeId::I8);
  code.ret();
  code.finish();
  const Module read = readBitcode(writeBitcode(module));
  EXPECT_EQ(printInstruction(read, read.functions[0], 1), "%2 = getelementptr inbounds i8, [4 x float]* %1, i32 2");
}

TEST(Bitcode, RefusesEveryTruncation) {
  test::expectTruncationsRefused(writeBitcode(makeVariedModule()), [](auto bytes) { readBitcode(bytes); });
}

TEST(Bitcode, SurvivesDamage) {
  test::expectDamageSurvived(writeBitcode(makeVariedModule()), 4000,
                             [](auto bytes) { assemblyOf(readBitcode(bytes)); });
}

/// Writes a module record by record. Its types 0 to 2 are i32, void and void().
class RawModule {
public:
  using Operands = std::initializer_list<u64>;

  RawModule() {
    enter(bitcode::BlockId::Module).enter(bitcode::BlockId::Types);
    record(bitcode::TypeCode::Integer, {32})
        .record(bitcode::TypeCode::Void, {})
        .record(bitcode::TypeCode::Function, {0, 1});
  }

  RawModule& enter(bitcode::BlockId block) {
    out_.enterBlock(block, 3);
    ++depth_;
    return *this;
  }
  RawModule& exit() {
    out_.exitBlock();
    --depth_;
    return *this;
  }
  RawModule& record(u32 code, Operands operands) {
    for (const u64 operand : operands)
      out_.push(operand);
    out_.record(code);
    return *this;
  }
  RawModule& defineFunction() { return record(bitcode::ModuleCode::Function, {2, 0, 0, 0, 0, 0, 0}); }

  Module read() {
    while (depth_ != 0)
      exit();
    return readBitcode(out_.finish());
  }

private:
  bitcode::BitWriter out_{0};
  u32 depth_ = 0;
};

TEST(Bitcode, RefusesWhatWouldExhaustAReader) {
  using namespace bitcode;
  const std::pair<std::string_view, std::function<void(RawModule&)>> cases[] = {
      {"the type 3 is out of range",
       [](RawModule& raw) {
         raw.record(TypeCode::IdentifiedStruct, {0, 3});
       }},
      {"a type is nested too deeply or has too many parts",
       [](RawModule& raw) {
         for (u64 level = 0; level < 300; ++level)
           raw.record(TypeCode::Array, {1, level == 0 ? 0 : level + 2});
       }},
      {"a type is nested too deeply or has too many parts",
       [](RawModule& raw) {
         raw.record(TypeCode::LiteralStruct, {0, 0});
         for (u64 inner = 3; inner < 60; ++inner)
           raw.record(TypeCode::LiteralStruct, {0, inner, inner});
       }},
      {"a constant holds itself, or is nested too deeply",
       [](RawModule& raw) {
         raw.exit().enter(BlockId::Constants).record(ConstantCode::Binary, {0, 0, 0});
       }},
      {"the metadata node 3999999999 is out of range",
       [](RawModule& raw) { raw.exit().enter(BlockId::Metadata).record(MetadataCode::Tuple, {4000000000}); }},
      {"a function's instructions do not make the blocks that it declares", [](RawModule& raw) {
         raw.exit().defineFunction().enter(BlockId::Function).record(InstructionCode::DeclareBlocks, {200000000});
       }}};
  for (const auto& [message, write] : cases) {
    RawModule raw;
    write(raw);
    try {
      raw.read();
      ADD_FAILURE() << message;
    } catch (const FormatError& error) {
      EXPECT_EQ(error.message, message);
    }
  }
}

TEST(Bitcode, ReadsNodesThatBelongToOneFunction) {
  using namespace bitcode;
  RawModule raw;
  raw.exit().defineFunction().defineFunction().enter(BlockId::Metadata).record(MetadataCode::Kind, {9, 'k'}).exit();
  for (const u64 letter : {u8{'a'}, u8{'b'}}) {
    raw.enter(BlockId::Function).record(InstructionCode::DeclareBlocks, {1});
    raw.enter(BlockId::Metadata).record(MetadataCode::String, {letter}).record(MetadataCode::Tuple, {1}).exit();
    raw.record(InstructionCode::Ret, {}).enter(BlockId::Attachments).record(MetadataCode::Attachment, {0, 9, 1});
    raw.exit().exit();
  }
  EXPECT_EQ(assemblyOf(raw.read()), "\ndefine void @0() {\n  ret void, !k !0\n}\n"
                                    "\ndefine void @1() {\n  ret void, !k !1\n}\n"
                                    "\n!0 = !{!\"a\"}\n!1 = !{!\"b\"}\n");
}

TEST(Module, InternsConstantsInLlvmsCanonicalForm) {
  Module module;
  const TypeId pair = module.arrayType(TypeId::I32, 2);
  EXPECT_EQ(module.scalar(TypeId::I8, 0x1ff), module.int8(0xff));
  EXPECT_NE(module.float32(0.0F), module.float32(-0.0F));
  EXPECT_EQ(module.aggregate(pair, std::array{module.int32(0), module.int32(0)}), module.zero(pair));
  EXPECT_EQ(module.aggregate(pair, std::array{module.undef(TypeId::I32), module.undef(TypeId::I32)}),
            module.undef(pair));
  EXPECT_EQ(module.aggregate(pair, std::array{module.int32(1), module.int32(2)}),
            module.scalars(pair, std::array<u64, 2>{1, 2}));
}

TEST(DataLayout, PadsNarrowScalarsOnlyForMinimumPrecision) {
  Module module;
  const TypeId type =
      module.structType("S", {TypeId::Half, module.vectorType(TypeId::Half, 3), TypeId::I1, TypeId::Double});
  EXPECT_EQ(DataLayout(module).fieldOffset(type, 2), 16U);
  EXPECT_EQ(DataLayout(module).allocSize(type), 32U);
  module.dataLayout = native16BitLayout;
  EXPECT_EQ(DataLayout(module).fieldOffset(type, 2), 8U);
  EXPECT_EQ(DataLayout(module).allocSize(type), 24U);
  EXPECT_EQ(DataLayout(module).allocSize(module.arrayType(type, ~u64{0})), DataLayout::sizeLimit);
}

} // namespace
} // namespace dxilc::dxil
