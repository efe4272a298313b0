#pragma once

// Where the checker follows an accident of DXC's, and not the language or good sense, since shaders and applications
// have come to rely on it. Each has a snapshot, tests/snapshots/habits/*.hlsl.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema::dxc {

/// A cbuffer's members belong to the global scope too, whichever namespace holds it. Follows the buffer's members.
void declareMembersGlobally(Context& cx, const syntax::BufferDecl& buffer);

/// So reflection leaves out the namespaces around the buffer, though not those within it.
std::string_view nameInBuffer(Context& cx, const BufferBlock& buffer, std::string_view qualifiedName);

} // namespace dxilc::sema::dxc
