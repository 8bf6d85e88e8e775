#include "mesh/face_merger.h"

#include <type_traits>

namespace goanna::mesh {
namespace {

static_assert(std::has_unique_object_representations_v<Patch>);

constexpr uint32_t run_of(int first, int count) {
    return ((1U << count) - 1) << first;
}

}  // namespace

bool FaceLayer::matches(const Patch& patch, int first, int second, int count) const {
    if ((rows_[second] & run_of(first, count)) != run_of(first, count)) return false;
    for (int i = first; i < first + count; ++i) {
        if (std::memcmp(&patches_[second][i], &patch, sizeof patch) != 0) return false;
    }
    return true;
}

void FaceLayer::flush(Face face, int layer, QuadWriter& out) {
    const Axes axes = kAxes[face];
    for (int second = 0; second < kBlockSize; ++second) {
        while (rows_[second] != 0) {
            const int first = std::countr_zero(rows_[second]);
            const Patch& patch = patches_[second][first];
            const FaceLight& light = patch.light;

            // A face may stretch only along an axis on which its light does not change.
            // One that waves needs all its corners, or it would part from its neighbours, and
            // one that blends is sorted by its middle.
            const bool joins = patch.paint.base.wave == kStill && patch.paint.base.pass != kBlended;
            int width = 1, height = 1;
            if (joins && light[0] == light[1] && light[2] == light[3]) {
                while (matches(patch, first + width, second, 1)) ++width;
            }
            if (joins && light[0] == light[2] && light[1] == light[3]) {
                while (second + height < kBlockSize &&
                       matches(patch, first, second + height, width)) {
                    ++height;
                }
            }
            for (int row = second; row < second + height; ++row)
                rows_[row] &= ~run_of(first, width);

            Point low, high;
            low[axes.normal] = layer * kPositionUnitsPerNode + patch.inset;
            high[axes.normal] = (layer + 1) * kPositionUnitsPerNode - patch.inset;
            low[axes.first] = first * kPositionUnitsPerNode;
            high[axes.first] = (first + width) * kPositionUnitsPerNode;
            low[axes.second] = second * kPositionUnitsPerNode;
            high[axes.second] = (second + height) * kPositionUnitsPerNode;
            out.rectangle(face, low, high, patch.paint, light);
        }
    }
}

}  // namespace goanna::mesh
