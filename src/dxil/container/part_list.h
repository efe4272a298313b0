#pragma once

#include "dxil/container/container.h"

namespace dxilc::container {

/// The parts of a container that is being built or edited, in the order that DXC gives them.
class PartList {
public:
  PartList() = default;
  /// Borrows the parts' bytes.
  explicit PartList(Container file) : file_(std::move(file)) {}
  PartList(PartList&&) = default;
  PartList& operator=(PartList&&) = default;

  /// It lasts until the next change, but its bytes last for the list's life.
  const Part* find(PartKind kind) const { return file_.find(kind); }
  /// Replaces any part of that kind.
  void set(PartKind kind, std::vector<u8> bytes);
  void remove(PartKind kind);
  /// With a digest of zeros.
  std::vector<u8> write() const { return writeContainer(file_.parts); }

private:
  Container file_;
  /// Moving a vector leaves its bytes where they are.
  std::vector<std::vector<u8>> storage_;
};

} // namespace dxilc::container
