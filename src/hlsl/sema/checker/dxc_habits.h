#pragma once

// Where the checker follows an accident of DXC's, and not the language or good sense, since shaders and applications
// have come to rely on it. Each has a snapshot, tests/snapshots/habits/*.hlsl.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema::dxc {

/// A cbuffer's members belong to the global scope too, whichever namespace holds it. Follows the buffer's members.
void declareMembersGlobally(Context& cx, const syntax::BufferDecl& buffer);

/// So reflection leaves out the namespaces around the buffer, though not those within it.
std::string_view nameInBuffer(Context& cx, const BufferBlock& buffer, std::string_view qualifiedName);

/// Of several registers the last wins, whichever profile it names. One that has only a space keeps the number before
/// it.
Register laterRegister(const Register& earlier, const Register& later);

/// The 2 of `register(t1[2])` must be a constant that is not negative, and then changes nothing.
void discardRegisterOffset(Context& cx, const syntax::Expr& offset);

/// A global InputPatch or OutputPatch is an array of constants.
const Type* typeOfUniform(Context& cx, const Type* written);

/// An entry point's `in` parameter loses the orientation and the norm that a typedef gave it, unless it is an array.
void dropModifiersOfTypedefs(Context& cx, const FunctionInfo& entryPoint);

/// Members with a packoffset may overlap if they start together, and the padding within a member does not count.
bool mayOverlap(const Variable& a, const Variable& b);
u32 packedExtentOf(const Context& cx, const Variable& member);

} // namespace dxilc::sema::dxc
