#pragma once

// Memory whose LLVM shape other shaders see: payloads, hit attributes and node records. A bool is an i32, and a matrix
// is an array of scalars in its own orientation.

#include "hlsl/lower/core/place.h"

namespace dxilc::lower::d3d {

/// Ray payloads and the parameters of exported functions keep LLVM's vectors, and wrap a matrix's scalars in a struct
/// of rows. Other records have arrays.
enum class VectorForm : u8 { Array, Native };

/// The members of a struct that are fields in LLVM: all but an empty base.
std::span<const Member> membersInRecord(const Unit& unit, const Type* type);

/// It lives as long as the module. The type must hold no objects but resources, which are handles, or be a ray query.
const ir::RecordType* recordTypeOf(const Unit& unit, const Type* type, VectorForm vectors);

/// Its rows are vectors of i1.
const ir::RecordType* recordTypeOfBoolMatrixValue(const Unit& unit, const Type* type);

/// Adds an object of that shape to the module, and declares it here if it is a local.
ir::ObjectId makeRecord(Context& context, const Type* type, ir::Storage storage, VectorForm vectors,
                        std::string_view name = {});

/// The whole of such an object. `prefix` starts each path: it is the handle and the index of a node record.
Place* placeOfRecord(Context& context, const Type* type, ir::ObjectId object, Values prefix = {},
                     VectorForm vectors = VectorForm::Array);

/// The object of which the place is the whole, if it is one of these.
std::optional<ir::ObjectId> wholeRecordOf(const Place* place);

} // namespace dxilc::lower::d3d
