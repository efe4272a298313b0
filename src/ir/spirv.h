// What a module for Vulkan declares in SPIR-V's own terms: the types and variables that an application sees, and the
// instructions that the IR has no operation for. Only what the optimised code names is written.
#pragma once

#include <concepts>
#include <deque>
#include <string_view>
#include <vector>

#include "base/hash_map.h"
#include "base/small_vector.h"
#include "base/source_location.h"
#include "ir/value.h"
#include "ops/ops.h"
#include "ops/spirv.h"

namespace dxilc::ir {

/// An operand of a Declaration.
struct Word {
  enum Kind : u32 {
    Literal,
    /// The id of another declaration.
    Id,
    /// Starts a note, and holds its opcode.
    Note,
    // The rest take the next operands of a Native instruction.
    /// One for each scalar of the type that it names.
    Scalars,
    /// So many, which are a root and a path, as those of a Read are.
    Pointer,
    /// One handle, whose descriptor is loaded.
    Descriptor
  };

  constexpr Word(Kind wordKind, u32 wordValue) : kind(wordKind), value(wordValue) {}
  constexpr Word(Declared id) : Word(Id, static_cast<u32>(id)) {}
  template <class Number>
  requires std::integral<Number> || std::is_enum_v<Number>
  constexpr Word(Number literal) : Word(Literal, static_cast<u32>(literal)) {}

  Declared id() const { return static_cast<Declared>(value); }
  friend bool operator==(Word, Word) = default;

  Kind kind;
  u32 value;
};

using Words = SmallVector<Word, 6>;

/// The words of a literal string.
Words wordsOf(std::string_view text);

/// A type, a constant, a variable, an entry point, or the form of a Native instruction.
struct Declaration {
  /// OpTypeForwardPointer stands for a pointer type that its pointee holds. OpCopyObject with no type stands for the
  /// type in its word, whose values it keeps whole. A Native of OpNop writes nothing but its notes.
  spv::Op op = spv::Op::OpNop;
  /// Of the result. Of a variable, it is the type that it holds, and the first word is its storage class.
  Declared type = Declared::None;
  Words words;
  /// The instructions that are written with it, such as OpName, OpDecorate or OpCapability, less their target.
  std::vector<Word> notes;
  SourceLoc loc = SourceLoc::None;
  /// Of a type: how many IR values one of its values takes.
  u32 scalars = 1;
  /// The stages that may use it, if not all may, and what messages call it.
  ops::StageSet stages = 0;
  std::string_view feature;

  /// `text` follows the operands, if it is given.
  Declaration& note(spv::Op opcode, const Words& operands, std::optional<std::string_view> text = {});
  Declaration& name(std::string_view text) { return note(spv::Op::OpName, {}, text); }
  Declaration& decorate(const Words& decoration) { return note(spv::Op::OpDecorate, decoration); }
  Declaration& require(spv::Capability capability) { return note(spv::Op::OpCapability, {capability}); }
  Declaration& require(std::string_view extension) { return note(spv::Op::OpExtension, {}, extension); }
  /// The position in `notes` of the first with this opcode and first operand.
  std::optional<size_t> findNote(spv::Op opcode, Word first) const;

  spv::StorageClass storage() const { return static_cast<spv::StorageClass>(words[0].value); }
};

class Declarations {
public:
  Declarations() : all_(1) {}

  /// The reference lasts. Only what `add` gave may be changed.
  Declaration& operator[](Declared id) { return all_[static_cast<u32>(id)]; }
  const Declaration& operator[](Declared id) const { return all_[static_cast<u32>(id)]; }
  u32 size() const { return static_cast<u32>(all_.size()); }

  Declared add(Declaration declaration);
  /// Equal declarations are made once.
  Declared intern(Declaration declaration);

  /// A scalar for one lane, and otherwise a vector. The type may also be Void or Foreign.
  Declared typeOf(Type scalar, u32 lanes = 1, bool isSigned = false);
  Declared matrix(Declared vector, u32 count) { return intern({spv::Op::OpTypeMatrix, {}, {vector, count}}); }
  /// A run-time array if the length is zero. A stride of zero is left out.
  Declared array(Declared element, u32 length, u32 stride = 0);
  Declared pointer(spv::StorageClass storage, Declared pointee);
  Declared constant(Declared type, u64 bits);
  Declared uint32(u32 value) { return constant(typeOf(Scalar::I32), value); }
  Declared string(std::string_view text) { return intern({spv::Op::OpString, {}, wordsOf(text)}); }
  Declared instructionSet(std::string_view name) { return intern({spv::Op::OpExtInstImport, {}, wordsOf(name)}); }

  /// How many of a Native's operands one word of its form takes.
  u32 operandCountOf(Word word) const;
  /// Whether a type is a pointer that holds a buffer's address.
  bool isAddress(Declared type) const;
  bool isComposite(Declared type) const;
  /// How many members, elements, columns or lanes a composite has.
  u32 partCount(Declared type) const;
  Declared partOf(Declared type, u32 index) const;
  /// The IR's type for a value of a type: Tuple for a composite, and Foreign for what is no number.
  Type valueType(Declared type);
  /// The type of one of the scalars that a value flattens to, and the indices that lead to it.
  Declared scalarAt(Declared type, u32 position, SmallVector<u32>* path = nullptr) const;

private:
  u32 countParts(const Declaration& composite) const;
  u32 countScalars(const Declaration& composite) const;

  std::deque<Declaration> all_;
  HashMap<u64, Declared> byHash_;
  /// By scalar, sign and lanes.
  std::array<std::array<std::array<Declared, 4>, 2>, static_cast<u32>(Scalar::F64) + 1> numeric_{};
  /// A Foreign type's lanes count from one in this list.
  std::vector<Declared> foreign_;
};

/// The operands of an OpTypeImage.
struct ImageType {
  explicit ImageType(const Declaration& image)
      : channel(image.words[0].id()), dim(static_cast<spv::Dim>(image.words[1].value)),
        isArrayed(image.words[3].value != 0), isMultisampled(image.words[4].value != 0),
        isStorage(image.words[5].value == 2), format(static_cast<spv::ImageFormat>(image.words[6].value)) {}

  u32 axes() const {
    using enum spv::Dim;
    return dim == Dim1D || dim == Buffer ? 1 : dim == Dim3D || dim == Cube ? 3 : 2;
  }
  u32 coordinates() const { return axes() + isArrayed; }
  bool isSigned(const Declarations& declarations) const {
    return declarations[channel].op == spv::Op::OpTypeInt && declarations[channel].words[1].value != 0;
  }

  Declared channel;
  spv::Dim dim;
  bool isArrayed, isMultisampled, isStorage;
  spv::ImageFormat format;
};

} // namespace dxilc::ir
