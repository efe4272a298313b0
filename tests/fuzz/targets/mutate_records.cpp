#include "dxil/module/bitcode/bit_reader.h"
#include "dxil/module/bitcode/bit_writer.h"
#include "fuzz/targets/mutations.h"

#include <cstring>

namespace dxilc::fuzz {
namespace {

using namespace dxil::bitcode;
using Entry = BitReader::Entry;

struct Item {
  Entry entry;
  /// Of a record, or the id of a block.
  u32 code = 0;
  std::vector<u64> operands;
};

std::vector<Item> readItems(Input bitcode) {
  BitReader reader(bitcode, 0);
  std::vector<Item> items;
  u32 depth = 0;
  do {
    Item& item = items.emplace_back(Item{reader.next()});
    if (item.entry == Entry::Block) {
      item.code = static_cast<u32>(reader.block());
      reader.enterBlock();
      ++depth;
    } else if (item.entry == Entry::End) {
      --depth;
    } else {
      const std::span<const u64> operands = reader.takeRest();
      item = {Entry::Record, static_cast<u32>(reader.code()), {operands.begin(), operands.end()}};
    }
  } while (depth != 0);
  return items;
}

std::vector<u8> writeItems(const std::vector<Item>& items, size_t expectedBytes) {
  BitWriter writer(expectedBytes);
  for (const Item& item : items) {
    if (item.entry == Entry::Block) {
      writer.enterBlock(static_cast<BlockId>(item.code), 2);
    } else if (item.entry == Entry::End) {
      writer.exitBlock();
    } else {
      for (const u64 operand : item.operands)
        writer.push(operand);
      writer.record(item.code);
    }
  }
  return writer.finish();
}

void changeOperands(std::vector<u64>& operands, Random& random) {
  if (operands.empty() || random.oneIn(10)) {
    operands.insert(operands.begin() + random.below(operands.size() + 1), random.change(0));
  } else if (random.oneIn(10)) {
    operands.erase(operands.begin() + random.below(operands.size()));
  } else if (random.oneIn(10)) {
    std::swap(random.pick(operands), random.pick(operands));
  } else {
    u64& operand = random.pick(operands);
    operand = random.change(operand);
  }
}

void changeRecord(std::vector<Item>& items, Random& random) {
  const auto at = items.begin() + random.below(items.size());
  const Item other = items[(at - items.begin() + 1 + random.below(8)) % items.size()];
  if (at->entry != Entry::Record)
    return;
  switch (other.entry == Entry::Record ? random.below(16) : 15) {
  case 0: items.erase(at); break;
  case 1: items.insert(at, other); break;
  case 2: *at = other; break;
  case 3: at->code = random.below(48); break;
  default: changeOperands(at->operands, random);
  }
}

} // namespace

std::vector<u8> mutateRecords(Input bitcode, Random& random) {
  std::vector<Item> items = readItems(bitcode);
  do
    changeRecord(items, random);
  while (random.oneIn(4));
  return writeItems(items, 2 * bitcode.size());
}

std::vector<u8> mutateWords(Input bytes, Random& random) {
  std::vector<u8> mutant(bytes.begin(), bytes.end());
  if (bytes.size() < 4 || random.oneIn(12)) {
    mutant.resize(random.below(bytes.size() + 16));
    return mutant;
  }
  u8* at = &mutant[4 * random.below(bytes.size() / 4)];
  u32 word;
  std::memcpy(&word, at, sizeof word);
  word = static_cast<u32>(random.change(word));
  std::memcpy(at, &word, sizeof word);
  return mutant;
}

} // namespace dxilc::fuzz
