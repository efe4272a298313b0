#pragma once

#include "base/hash_map.h"
#include "ir/builder.h"
#include "opt/structure.h"

namespace dxilc::opt {

/// Knows where in the body being built each kind of memory was last written. The body's order agrees with every
/// forward path, so a write between a read and this place stands between them in the body. A loop counts as a write.
class MemoryState {
public:
  explicit MemoryState(Builder& builder) : builder_(builder), body_(builder.body()) {}

  struct Contents {
    /// What was stored, if that is known.
    Value value;
    /// An equal read at this position or later gives the same result as one made now.
    u32 unchangedSince;
  };

  Contents read(Op op, u32 immediate, Values operands);
  /// For an instruction that writes, or that depends on other lanes. Deletes a store that it hides unread.
  void noteEffect(Value instruction);
  void noteLoop() { everythingWritten_ = body_.size(); }
  /// Paths part or meet here.
  void noteBranch() { straightSince_ = body_.size(); }

private:
  struct Write {
    u32 position;
    u32 previous;
  };

  struct ObjectState {
    /// An index into `writes_`.
    u32 lastWrite = none;
    u32 unreadSince = 0;
  };

  ObjectState& stateOf(ObjectId id) { return objects_[id]; }
  void deleteHiddenStore(const Inst& store);
  u32 floorOf(const Object& object) const;
  Contents readObject(ObjectId id, Values path);
  bool isReadOnly(Value handle) const;
  bool areDistinct(Value a, Value b) const;

  const Builder& builder_;
  Body& body_;
  u32 everythingWritten_ = 0;
  u32 groupMemoryWritten_ = 0;
  u32 resourcesWritten_ = 0;
  u32 straightSince_ = 0;
  HashMap<ObjectId, ObjectState> objects_;
  std::vector<Write> writes_;
};

} // namespace dxilc::opt
