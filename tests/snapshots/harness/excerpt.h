#pragma once

#include "snapshots/harness/snapshot.h"

namespace dxilc::test {

/// The lines of a listing that a trailer shows. None holds a hash or the compiler's version.
std::vector<std::string> excerptOf(std::string_view listing, Shown shown);

} // namespace dxilc::test
