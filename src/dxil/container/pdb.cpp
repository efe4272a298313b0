#include "dxil/container/pdb.h"

#include "dxil/container/bytes.h"

#include <algorithm>
#include <cstddef>

// LLVM's "The PDB File Format" describes the layout. A file is a list of blocks. The superblock locates the block map,
// which lists the blocks of the directory, which lists the size and the blocks of each stream.

namespace dxilc::container {
namespace {

constexpr char msfMagic[32] = "Microsoft C/C++ MSF 7.00\r\n\x1A"
                              "DS";
constexpr u32 msfBlockSize = 512;
constexpr u32 infoStream = 1, containerStream = 5;

struct SuperBlock {
  char magic[sizeof msfMagic]{};
  u32 blockSize = msfBlockSize;
  u32 freeMapBlock = 1;
  u32 blockCount = 0;
  u32 directorySize = 0;
  u32 reserved = 0;
  u32 blockMapBlock = 3;
};

struct InfoStream {
  u32 version = 20000404;
  u32 signature = 0;
  u32 age = 1;
  Digest id{};
  /// An empty table of named streams, with a capacity of one.
  std::array<u32, 7> names{0, 0, 1};
};

template <class T> Bytes bytesOfArray(std::span<const T> items) {
  return {reinterpret_cast<const u8*>(items.data()), items.size_bytes()};
}

u64 blocksFor(u64 size, u32 blockSize) { return (size + blockSize - 1) / blockSize; }

class MsfWriter {
public:
  std::vector<u8> write(std::span<const Bytes> streams) {
    std::vector<u32> directory{static_cast<u32>(streams.size())};
    u64 streamBlocks = 0;
    for (const Bytes stream : streams) {
      directory.push_back(static_cast<u32>(stream.size()));
      streamBlocks += blocksFor(stream.size(), msfBlockSize);
    }
    SuperBlock super{.directorySize = static_cast<u32>((directory.size() + streamBlocks) * sizeof(u32))};
    const u64 mapSize = blocksFor(super.directorySize, msfBlockSize) * sizeof(u32);
    file_.reserve((streamBlocks + streamBlocks / 64 + 8) * msfBlockSize);
    file_.resize((super.blockMapBlock + blocksFor(mapSize, msfBlockSize)) * msfBlockSize);

    for (const Bytes stream : streams)
      append(stream, directory);
    std::vector<u32> map;
    append(bytesOfArray<u32>(directory), map);
    std::memcpy(&file_[size_t{super.blockMapBlock} * msfBlockSize], map.data(), mapSize);
    std::ranges::copy(msfMagic, super.magic);
    super.blockCount = blockCount();
    std::memcpy(file_.data(), &super, sizeof super);
    return std::move(file_);
  }

private:
  u32 blockCount() const { return static_cast<u32>(file_.size() / msfBlockSize); }

  void append(Bytes data, std::vector<u32>& blocks) {
    for (size_t at = 0; at < data.size(); at += msfBlockSize) {
      // Two blocks at regular intervals belong to the maps of free blocks. They stay zero, since none is free.
      if (blockCount() % msfBlockSize == 1)
        file_.resize(file_.size() + size_t{2} * msfBlockSize);
      blocks.push_back(blockCount());
      const Bytes piece = data.subspan(at, std::min<size_t>(msfBlockSize, data.size() - at));
      file_.insert(file_.end(), piece.begin(), piece.end());
      file_.resize(alignUp<size_t>(file_.size(), msfBlockSize));
    }
  }

  std::vector<u8> file_;
};

class MsfReader {
public:
  explicit MsfReader(Bytes file) : file_(file, 0), super_(file_.read<SuperBlock>(0, "the PDB's header")) {
    if (super_.blockSize < msfBlockSize)
      file_.fail(offsetof(SuperBlock, blockSize), "the PDB's blocks are too small");
  }

  std::vector<u8> readStream(u32 index) const {
    const std::vector<u8> bytes = gather(file_, u64{super_.blockMapBlock} * super_.blockSize, super_.directorySize);
    const ByteReader directory(bytes, 0);
    const auto count = directory.read<u32>(0, what);
    if (count <= index)
      file_.fail(0, "this is not the PDB of a shader");
    const std::vector<u32> sizes = directory.readArray<u32>(sizeof(u32), count, what);
    constexpr u32 absentStream = ~0U;
    u64 firstWord = 1 + u64{count};
    for (const u32 size : std::span(sizes).first(index))
      firstWord += size == absentStream ? 0 : blocksFor(size, super_.blockSize);
    return gather(directory, firstWord * sizeof(u32), sizes[index]);
  }

private:
  static constexpr std::string_view what = "the PDB's directory";

  /// The `size` bytes whose blocks are listed at `offset`.
  std::vector<u8> gather(const ByteReader& lists, u64 offset, u32 size) const {
    // A list could repeat its blocks, but no stream is longer than its file.
    file_.slice(0, size, "a stream of the PDB");
    std::vector<u8> bytes;
    bytes.reserve(size);
    for (const u32 block : lists.readArray<u32>(offset, static_cast<u32>(blocksFor(size, super_.blockSize)), what)) {
      const Bytes piece = file_.slice(u64{block} * super_.blockSize,
                                      std::min<u64>(super_.blockSize, size - bytes.size()), "a block of the PDB");
      bytes.insert(bytes.end(), piece.begin(), piece.end());
    }
    return bytes;
  }

  ByteReader file_;
  SuperBlock super_;
};

} // namespace

bool isPdb(Bytes file) {
  return file.size() >= sizeof msfMagic && std::memcmp(file.data(), msfMagic, sizeof msfMagic) == 0;
}

std::vector<u8> writePdb(Bytes container, const Digest& id) {
  const InfoStream info{.id = id};
  std::array<Bytes, containerStream + 1> streams;
  streams[infoStream] = bytesOfArray<InfoStream>({&info, 1});
  streams[containerStream] = container;
  return MsfWriter().write(streams);
}

std::vector<u8> readPdb(Bytes file) { return MsfReader(file).readStream(containerStream); }

} // namespace dxilc::container
