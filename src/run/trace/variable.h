#pragma once

#include "run/exec/program_builder.h"
#include "run/trace/values.h"

namespace dxilc::trace {

/// Which cells of a variable the scalars of some memory are: a run of neighbours for each element of some arrays.
struct Scattering {
  struct Dimension {
    u64 stride;
    u64 count;
  };

  /// In bits, of the first run.
  u64 start = 0;
  /// The outermost is the first.
  std::vector<Dimension> dimensions;
};

/// Memory that holds some of a variable.
struct Storage {
  struct Link {
    exec::Field field;
    u32 cell;
  };

  Storage(const Type& type, std::span<const exec::Field> fields, const Scattering& scattering);

  std::vector<Link> links;
  u64 pointer = 0;
  /// As it was last read.
  exec::Memory seen;
};

/// A variable of the source in one expansion of its function, as the traced thread has it.
struct Variable {
  /// Sets neighbouring cells, from the one at `offset`.
  void assign(u64 offset, std::span<const Cell> values);
  void erase(u64 offset, u64 size);
  /// From now on the storage, at this address, holds its cells.
  void declare(Storage& storage, u64 pointer);
  /// Takes what has changed in one of its storages, whose memory starts at these bytes.
  void reload(Storage& storage, std::span<const u8> bytes, std::span<const u8> undefined);

  std::string_view name;
  const Type* type = nullptr;
  std::string_view file;
  u32 line = 0;
  bool isParameter = false;
  /// Of a parameter, from 1.
  u64 position = 0;
  bool isGlobal = false;
  bool isGroupShared = false;
  /// For a static local, the subprogram that declares it.
  dxil::MetadataId owner = dxil::MetadataId::Null;

  std::vector<Cell> cells;
  /// What the reader of the trace knows. It is empty once the variable's scope has ended.
  std::vector<Cell> shown;
  /// It may differ from `shown`.
  bool isTouched = false;
  /// Those that have been declared so far.
  std::vector<Storage*> storages;
};

} // namespace dxilc::trace
