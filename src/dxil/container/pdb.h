#pragma once

#include "dxil/container/container.h"

// A shader's PDB is a multi-stream file (MSF) whose sixth stream is a container of debug parts.

namespace dxilc::container {

bool isPdb(Bytes file);

/// `id` is the shader's hash.
std::vector<u8> writePdb(Bytes container, const Digest& id);

/// The container within. Throws dxil::FormatError.
std::vector<u8> readPdb(Bytes file);

} // namespace dxilc::container
