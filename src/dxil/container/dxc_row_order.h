#pragma once

#include "dxil/container/part_layouts.h"

#include <span>

namespace dxilc::container {

/// Sorts the rows of a signature by stream, register and name. Rows tie where elements of one name share a register.
/// DXC's validator sorts them with an unstable sort and compares the bytes, so ties must fall just as they do there,
/// whichever standard library this is built with.
void sortRowsAsDxcDoes(std::span<SignatureRow> rows);

} // namespace dxilc::container
