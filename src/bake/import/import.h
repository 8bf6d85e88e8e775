#pragma once

#include "bake/import/source.h"
#include "bake/survey.h"

namespace goanna::bake {

/// No land is stored higher, which leaves room to fly under the top of a Luanti map.
constexpr float kMaxReliefNodes = 20000;

struct ImportOptions {
    ReadOptions read;
    /// Metres of real ground across a node.
    std::optional<double> node_m;
    /// Multiplies heights above the sea.
    double exaggeration = 1;
    /// For the climate, in place of the files' own.
    std::optional<float> latitude;
    /// Rasters for the layers of a Climate, at ground level; empty for those to be modelled.
    std::array<std::string, kClimateLayers> climate;
};

/// Reads elevation files, archives of them or a Terrain Diffusion API as one mosaic, at a scale
/// that fits a world. Throws Error.
Survey read_survey(const std::vector<std::string>& sources, const ImportOptions& options,
                   Notes& notes, const Work& work);

}  // namespace goanna::bake
