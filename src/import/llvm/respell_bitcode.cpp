#include "import/llvm/respell.h"

#include <llvm/Bitcode/LLVMBitCodes.h>
#include <llvm/Bitstream/BitstreamReader.h>
#include <llvm/Bitstream/BitstreamWriter.h>

namespace dxilc::llvm_import {
namespace {

namespace bitc = llvm::bitc;
using Operands = llvm::SmallVector<u64, 64>;

constexpr u32 deepestBlock = 8;
constexpr u32 abbreviationWidth = 8;

/// Turns each attribute that LLVM 22 lacks into a string, which means nothing. Those that it may lack come first in
/// a group, after the group's number and its place.
void respellAttributes(Operands& group) {
  enum : u8 { Flag, Integer, String = 3, Untyped = 5, Typed = 6 };
  for (size_t i = 2; i + 1 < group.size();) {
    const u64 form = group[i], kind = group[i + 1];
    size_t length = form == Flag || form == Untyped ? 2 : 3;
    if ((form > Integer && form != Untyped && form != Typed) || i + length > group.size())
      return;
    if (kind > bitc::ATTR_KIND_NO_CREATE_UNDEF_OR_POISON || kind == bitc::ATTR_KIND_DEAD_ON_RETURN) {
      group.insert(group.erase(&group[i], &group[i] + length), {String, '_', 0});
      length = 3;
    }
    i += length;
  }
}

/// Returns false for a record to leave out. Those hold positions in the stream, which only let a reader skip ahead.
bool respellRecord(u32 block, u32 code, Operands& operands) {
  const auto keepFirst = [&](size_t count) { operands.resize(std::min(operands.size(), count)); };
  if (block == bitc::PARAMATTR_GROUP_BLOCK_ID)
    respellAttributes(operands);
  if (block != bitc::METADATA_BLOCK_ID)
    return block != bitc::MODULE_BLOCK_ID || code != bitc::MODULE_CODE_VSTOFFSET;
  if (code == bitc::METADATA_BASIC_TYPE)
    keepFirst(9);
  else if (code == bitc::METADATA_COMPILE_UNIT)
    keepFirst(23);
  return code != bitc::METADATA_INDEX_OFFSET && code != bitc::METADATA_INDEX;
}

/// Copies a stream record by record, with no abbreviations but those that a blob needs.
class BitcodeRespeller {
public:
  BitcodeRespeller(llvm::StringRef bitcode, llvm::SmallVectorImpl<char>& result) : in_(bitcode), out_(result) {}

  void run() {
    out_.Emit(static_cast<u32>(orFail(in_.Read(32))), 32);
    // A stream may end with padding.
    while (in_.canSkipToPos(in_.getCurrentByteNo() + 12)) {
      const llvm::BitstreamEntry entry = orFail(in_.advance());
      if (entry.Kind != llvm::BitstreamEntry::SubBlock)
        fail("the bitcode is damaged");
      copyBlock(entry.ID, 0);
    }
  }

private:
  /// Ends the block after an error too, as the writer requires.
  struct OpenBlock {
    llvm::BitstreamWriter& out;
    ~OpenBlock() { out.ExitBlock(); }
  };

  void copyBlock(u32 block, u32 depth) {
    if (block == bitc::BLOCKINFO_BLOCK_ID)
      return readAbbreviations();
    if (block == bitc::SYMTAB_BLOCK_ID || (block == bitc::VALUE_SYMTAB_BLOCK_ID && depth == 1))
      return orFail(in_.SkipBlock());
    orFail(in_.EnterSubBlock(block));
    out_.EnterSubblock(block, abbreviationWidth);
    const OpenBlock open{out_};
    for (llvm::BitstreamEntry entry; (entry = orFail(in_.advance())).Kind != llvm::BitstreamEntry::EndBlock;) {
      if (entry.Kind == llvm::BitstreamEntry::Error || depth == deepestBlock)
        fail("the bitcode is damaged");
      if (entry.Kind == llvm::BitstreamEntry::SubBlock)
        copyBlock(entry.ID, depth + 1);
      else
        copyRecord(block, entry.ID);
    }
  }

  void readAbbreviations() {
    blockInfo_ = orFail(in_.ReadBlockInfoBlock());
    if (!blockInfo_)
      fail("the bitcode is damaged");
    in_.setBlockInfo(&*blockInfo_);
  }

  void copyRecord(u32 block, u32 abbreviation) {
    Operands operands;
    llvm::StringRef blob;
    const u32 code = orFail(in_.readRecord(abbreviation, operands, &blob));
    if (!respellRecord(block, code, operands))
      return;
    if (!blob.data())
      return out_.EmitRecord(code, operands);
    operands.insert(operands.begin(), code);
    auto form = std::make_shared<llvm::BitCodeAbbrev>();
    for (size_t i = 0; i < operands.size(); ++i)
      form->Add(llvm::BitCodeAbbrevOp(llvm::BitCodeAbbrevOp::VBR, 6));
    form->Add(llvm::BitCodeAbbrevOp(llvm::BitCodeAbbrevOp::Blob));
    out_.EmitRecordWithBlob(out_.EmitAbbrev(std::move(form)), operands, blob);
  }

  llvm::BitstreamCursor in_;
  llvm::BitstreamWriter out_;
  std::optional<llvm::BitstreamBlockInfo> blockInfo_;
};

} // namespace

std::string respellBitcode(std::string_view bitcode) {
  llvm::SmallVector<char, 0> result;
  BitcodeRespeller(bitcode, result).run();
  return {result.begin(), result.end()};
}

} // namespace dxilc::llvm_import
