#include "dxil/module/assembly/words.h"

#include <algorithm>

namespace dxilc::dxil::assembly {
namespace {

constexpr u64 dereferenceOp = 0x06, plusOp = 0x22, bitPieceOp = 0x9d;

// The values are those of bitcode.
// clang-format off
constexpr Word linkageWords[] = {
    {0, "external"}, {2, "appending"}, {3, "internal"}, {7, "extern_weak"}, {8, "common"}, {9, "private"},
    {12, "available_externally"}, {16, "weak"}, {17, "weak_odr"}, {18, "linkonce"}, {19, "linkonce_odr"}};
constexpr Word visibilityWords[] = {{0, "default"}, {1, "hidden"}, {2, "protected"}};
constexpr Word dllStorageWords[] = {{1, "dllimport"}, {2, "dllexport"}};
constexpr Word conventionWords[] = {{0, "ccc"}, {8, "fastcc"}, {9, "coldcc"}};

constexpr Word attributeWords[] = {
    {1, "align"}, {2, "alwaysinline"}, {3, "byval"}, {4, "inlinehint"}, {5, "inreg"}, {6, "minsize"}, {7, "naked"},
    {8, "nest"}, {9, "noalias"}, {10, "nobuiltin"}, {11, "nocapture"}, {12, "noduplicate"}, {13, "noimplicitfloat"},
    {14, "noinline"}, {15, "nonlazybind"}, {16, "noredzone"}, {17, "noreturn"}, {18, "nounwind"}, {19, "optsize"},
    {20, "readnone"}, {21, "readonly"}, {22, "returned"}, {23, "returns_twice"}, {24, "signext"}, {25, "alignstack"},
    {26, "ssp"}, {27, "sspreq"}, {28, "sspstrong"}, {29, "sret"}, {30, "sanitize_address"}, {31, "sanitize_thread"},
    {32, "sanitize_memory"}, {33, "uwtable"}, {34, "zeroext"}, {35, "builtin"}, {36, "cold"}, {37, "optnone"},
    {38, "inalloca"}, {39, "nonnull"}, {40, "jumptable"}, {41, "dereferenceable"}, {42, "dereferenceable_or_null"},
    {43, "convergent"}, {44, "safestack"}, {45, "argmemonly"}};
static_assert(std::size(attributeWords) == static_cast<size_t>(AttributeKind::Last));

constexpr Word floatPredicateWords[] = {
    {0, "false"}, {1, "oeq"}, {2, "ogt"}, {3, "oge"}, {4, "olt"}, {5, "ole"}, {6, "one"}, {7, "ord"}, {8, "uno"},
    {9, "ueq"}, {10, "ugt"}, {11, "uge"}, {12, "ult"}, {13, "ule"}, {14, "une"}, {15, "true"}};
constexpr Word integerPredicateWords[] = {
    {32, "eq"}, {33, "ne"}, {34, "ugt"}, {35, "uge"}, {36, "ult"}, {37, "ule"}, {38, "sgt"}, {39, "sge"}, {40, "slt"},
    {41, "sle"}};
constexpr Word atomicOpWords[] = {
    {0, "xchg"}, {1, "add"}, {2, "sub"}, {3, "and"}, {4, "nand"}, {5, "or"}, {6, "xor"}, {7, "max"}, {8, "min"},
    {9, "umax"}, {10, "umin"}};
constexpr Word orderingWords[] = {
    {1, "unordered"}, {2, "monotonic"}, {3, "acquire"}, {4, "release"}, {5, "acq_rel"}, {6, "seq_cst"}};

constexpr Word wrapFlags[] = {{flag::noUnsignedWrap, "nuw"}, {flag::noSignedWrap, "nsw"}};
constexpr Word exactFlags[] = {{flag::exact, "exact"}};
constexpr Word gepFlags[] = {{flag::inBounds, "inbounds"}};
constexpr Word floatFlags[] = {
    {flag::fast, "fast"}, {flag::noNans, "nnan"}, {flag::noInfinities, "ninf"}, {flag::noSignedZeros, "nsz"},
    {flag::allowReciprocal, "arcp"}};

constexpr Word dwarfTags[] = {
    {0x01, "DW_TAG_array_type"}, {0x02, "DW_TAG_class_type"}, {0x04, "DW_TAG_enumeration_type"},
    {0x08, "DW_TAG_imported_declaration"}, {0x0d, "DW_TAG_member"}, {0x0f, "DW_TAG_pointer_type"},
    {0x10, "DW_TAG_reference_type"}, {0x13, "DW_TAG_structure_type"}, {0x15, "DW_TAG_subroutine_type"},
    {0x16, "DW_TAG_typedef"}, {0x17, "DW_TAG_union_type"}, {0x1c, "DW_TAG_inheritance"},
    {baseTypeTag, "DW_TAG_base_type"}, {0x26, "DW_TAG_const_type"}, {0x2a, "DW_TAG_friend"},
    {templateValueTag, "DW_TAG_template_value_parameter"}, {0x35, "DW_TAG_volatile_type"},
    {0x37, "DW_TAG_restrict_type"}, {0x3a, "DW_TAG_imported_module"}, {0x3b, "DW_TAG_unspecified_type"},
    {0x42, "DW_TAG_rvalue_reference_type"}, {0x100, "DW_TAG_auto_variable"}, {argumentTag, "DW_TAG_arg_variable"},
    {0x4106, "DW_TAG_GNU_template_template_param"}, {0x4107, "DW_TAG_GNU_template_parameter_pack"}};
constexpr Word dwarfEncodings[] = {
    {1, "DW_ATE_address"}, {2, "DW_ATE_boolean"}, {4, "DW_ATE_float"}, {5, "DW_ATE_signed"}, {6, "DW_ATE_signed_char"},
    {7, "DW_ATE_unsigned"}, {8, "DW_ATE_unsigned_char"}};
constexpr Word dwarfLanguages[] = {{4, "DW_LANG_C_plus_plus"}, {12, "DW_LANG_C99"}};
constexpr Word dwarfVirtualities[] = {{1, "DW_VIRTUALITY_virtual"}, {2, "DW_VIRTUALITY_pure_virtual"}};
constexpr Word truths[] = {{0, "false"}, {1, "true"}};
constexpr Word debugFlagWords[] = {
    {3, "DIFlagPublic"}, {1, "DIFlagPrivate"}, {2, "DIFlagProtected"}, {1 << 2, "DIFlagFwdDecl"},
    {1 << 3, "DIFlagAppleBlock"}, {1 << 4, "DIFlagBlockByrefStruct"}, {1 << 5, "DIFlagVirtual"},
    {1 << 6, "DIFlagArtificial"}, {1 << 7, "DIFlagExplicit"}, {1 << 8, "DIFlagPrototyped"},
    {1 << 9, "DIFlagObjcClassComplete"}, {1 << 10, "DIFlagObjectPointer"}, {1 << 11, "DIFlagVector"},
    {1 << 12, "DIFlagStaticMember"}, {1 << 13, "DIFlagLValueReference"}, {1 << 14, "DIFlagRValueReference"}};
constexpr Word expressionOpWords[] = {
    {dereferenceOp, "DW_OP_deref"}, {plusOp, "DW_OP_plus"}, {bitPieceOp, "DW_OP_bit_piece"}};
// clang-format on

} // namespace

constinit const Words linkages = linkageWords, visibilities = visibilityWords, dllStorages = dllStorageWords,
                      callingConventions = conventionWords, attributeKinds = attributeWords,
                      floatPredicates = floatPredicateWords, integerPredicates = integerPredicateWords,
                      atomicOps = atomicOpWords, orderings = orderingWords, debugFlags = debugFlagWords,
                      expressionOps = expressionOpWords;

std::string_view spellingOf(Words words, u64 value) {
  const auto found = std::find_if(words.begin(), words.end(), [&](const Word& word) { return word.value == value; });
  return found == words.end() ? std::string_view() : found->text;
}

Words flagsOf(Opcode opcode) {
  using enum Opcode;
  if (opcode == Add || opcode == Sub || opcode == Mul || opcode == Shl)
    return wrapFlags;
  if (opcode == UDiv || opcode == SDiv || opcode == LShr || opcode == AShr)
    return exactFlags;
  if (opcode == FAdd || opcode == FSub || opcode == FMul || opcode == FDiv || opcode == FRem || opcode == FCmp)
    return floatFlags;
  return opcode == GetElementPtr ? gepFlags : Words();
}

Words constantsOf(DebugFormat format) {
  switch (format) {
  case DebugFormat::Bool: return truths;
  case DebugFormat::Tag: return dwarfTags;
  case DebugFormat::Encoding: return dwarfEncodings;
  case DebugFormat::Language: return dwarfLanguages;
  case DebugFormat::Virtuality: return dwarfVirtualities;
  default: return {};
  }
}

u32 argumentCountOfExpressionOp(u64 op) { return op == bitPieceOp ? 2 : op == plusOp ? 1 : 0; }

} // namespace dxilc::dxil::assembly
