#pragma once

#include "ir/builder.h"
#include "opt/cell_watcher.h"
#include "opt/structure.h"

namespace dxilc::opt {

/// Turns local objects into SSA values while a body is rebuilt. It keeps the current value of each element, called a
/// cell, and follows the builder's regions: each exit notes the cells that changed since its region began, and those
/// become the region's results.
class Promoter {
public:
  /// Positions in the source.
  struct Range {
    u32 begin, end;
  };

  Promoter(Builder& builder, const Body& source, const Structure& structure);

  bool owns(ObjectId id) const { return !firstCell_.empty() && firstCellOf(id) != none; }
  /// Carries out a Declare, Load or Store of an owned object. `stored` is for a Store.
  Value access(const Inst& inst, Value stored);

  void openRegion(Range range);
  void beginArm(Range range);
  void noteExit(Region region);
  /// Ends the builder's region too, and gives the results that its exits gave themselves.
  Values closeRegion();

  /// The cells that a loop changes and that outlive an iteration.
  std::vector<u32> cellsCarriedBy(Range loop);
  Value valueOf(u32 cell) const { return cells_[cell].value; }
  /// Gives a cell the value in which paths meet.
  void merge(u32 cell, Value value);

  /// Carries out a note about a Home. Returns false if the note is still needed.
  bool follow(const DebugNote& note);
  CellWatcher& watcher() { return watcher_; }

private:
  struct Cell {
    Value value;
    /// From the first access to the object to the last.
    Range accesses;
    u32 lastChange = none;
    /// Scratch: its place in a list that is being gathered.
    u32 slot = none;
  };

  struct Change {
    u32 cell;
    Value before;
    u32 previousChange;
  };

  struct ExitValue {
    u32 exit;
    u32 cell;
    Value value;
  };

  struct Frame {
    Range region;
    Range arm;
    u32 firstChange;
    u32 exitCount;
    std::vector<ExitValue> exitValues;
  };

  static bool isConfinedTo(const Cell& cell, Range range) {
    return cell.accesses.begin >= range.begin && cell.accesses.end <= range.end;
  }
  u32 firstCellOf(ObjectId id) const { return firstCell_[structure_.object(id).ordinal]; }
  u32 cellOf(const Inst& access) const;
  void assign(u32 cell, Value value);
  void undoArm();

  Builder& builder_;
  const Body& source_;
  const Structure& structure_;
  /// By the objects' ordinals.
  std::vector<u32> firstCell_;
  std::vector<Cell> cells_;
  std::vector<Change> changes_;
  std::vector<Frame> frames_;
  u32 depth_ = 0;
  std::vector<u32> merged_;
  std::vector<Value> incoming_;
  CellWatcher watcher_;
};

} // namespace dxilc::opt
