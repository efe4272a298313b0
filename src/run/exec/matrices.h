#pragma once

// How the executor holds the matrices of linear algebra.
//
// The threads of a matrix's scope deal its elements out in row order, as cards are dealt. One thread's share is a
// fragment, which never changes, and a register of matrix type holds where that starts in the group's MatrixStore.

#include "run/exec/components.h"
#include "run/exec/program.h"

namespace dxilc::exec {

/// As a register holds it. The one that starts at zero is all zeros.
struct Fragment {
  u64 start = 0;
  bool undefined = false;
};

/// The matrices of one thread group.
class MatrixStore {
public:
  /// Forgets the matrices of the group before.
  void restart() { elements_.resize(1); }

  Element at(Fragment fragment, u64 index) const {
    if (fragment.start == 0 || fragment.undefined)
      return {0, fragment.undefined};
    return fragment.start + index < elements_.size() ? elements_[fragment.start + index] : Element{0, true};
  }

  /// Gives the start of a new fragment. Throws Error if the group has made too many.
  u64 add(std::span<const Element> elements);

  /// For each of an operation's first two matrices, the fragment that each thread of the group has offered.
  std::array<std::vector<Fragment>, 2> offered;

private:
  std::vector<Element> elements_{1};
};

/// The immediate of a step of linear algebra indexes Program::matrixCalls.
struct MatrixCall {
  struct Operand {
    /// Among the step's registers.
    u32 first = 0;
    u32 count = 0;
    Scalar scalar = Scalar::I32;
    ops::MatrixType matrix;
  };

  ops::Opcode opcode;
  Operand result;
  /// A handle or a pointer has the step's first register, whichever operand it is.
  std::array<Operand, 6> operands;
  /// How many operands, from the first, each thread must see whole.
  u32 gathered = 0;
};

/// Puts each lane's fragments of the gathered operands in MatrixStore::offered.
void offerFragments(Wave& wave, const Step& step);
void runMatrixOperation(Wave& wave, const Step& step);

} // namespace dxilc::exec
