#pragma once

#include "dxil/container/stored_sources.h"
#include "run/exec/shader.h"

namespace dxilc::trace {

/// Where a container's debug information is, if not in an ILDB part of its own.
struct PdbReference {
  /// The PDB that -Qpdb_in_private put there.
  container::Bytes embedded;
  std::string_view name;
};

/// Nothing if the container needs no PDB. Throws exec::Error, also if it has no debug information at all.
std::optional<PdbReference> findPdb(container::Bytes file);

/// A shader's debug program, with its sources.
struct DebugShader {
  exec::Shader shader;
  std::vector<container::StoredFile> sources;
};

/// With an empty `pdb`, it takes the container's own ILDB part. Throws exec::Error.
DebugShader loadDebugShader(container::Bytes file, container::Bytes pdb);

} // namespace dxilc::trace
