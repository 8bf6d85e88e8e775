#pragma once

#include "far/field.h"
#include "far/patch_mesh.h"

namespace goanna::far {

/// Up close, a crown's gaps and corners darken it by about this much.
constexpr Rgba kCrownShade{220, 220, 220};

/// The patches that touch a patch's edges, of any level, by Face. Up and down stay empty.
using Neighbours = std::array<std::vector<FieldPtr>, kFaceCount>;

/// Horizontal tops and vertical risers, merged where they are alike. A patch draws the faces that
/// look out of it, cut to the width of the finer cell where two levels meet. Ground shows no riser
/// to a neighbour that has none, so the frontier has no curtain.
PatchMesh mesh_patch(const Field& field, const Neighbours& neighbours);

}  // namespace goanna::far
