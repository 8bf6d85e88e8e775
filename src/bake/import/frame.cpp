#include "bake/import/frame.h"

#include <ogr_core.h>
#include <ogr_spatialref.h>

#include "base/error.h"

namespace goanna::bake {
namespace {

/// More than twice round the Earth.
constexpr double kMaxExtentM = 1e8;

/// Tiles each side of the 180th meridian are neighbours.
void wrap_beside(OGREnvelope& degrees, const OGREnvelope& others) {
    const double apart = (degrees.MinX + degrees.MaxX - others.MinX - others.MaxX) / 2;
    const double turns = std::round(apart / 360);
    degrees.MinX -= 360 * turns;
    degrees.MaxX -= 360 * turns;
}

/// Samples a lattice over each raster, since its edges curve in another projection.
OGREnvelope extent_in(const OGRSpatialReference* crs, const std::vector<Raster>& rasters) {
    constexpr int kLattice = 16;
    OGREnvelope extent;
    for (const Raster& raster : rasters) {
        const std::unique_ptr<OGRCoordinateTransformation> project(
            crs ? OGRCreateCoordinateTransformation(raster.crs.get(), crs) : nullptr);
        const auto& t = raster.transform;
        OGREnvelope own;
        for (int point = 0; point < (kLattice + 1) * (kLattice + 1); ++point) {
            const auto [down, across] = std::div(point, kLattice + 1);
            const double column = 1.0 * raster.width() * across / kLattice;
            const double row = 1.0 * raster.height() * down / kLattice;
            double x = t[0] + column * t[1] + row * t[2];
            double y = t[3] + column * t[4] + row * t[5];
            if (!crs || (project && project->Transform(1, &x, &y))) own.Merge(x, y);
        }
        if (!own.IsInit()) {
            throw Error("{} lies outside its coordinate system; mend it with gdal_translate -a_srs",
                        raster.name);
        }
        if (crs && crs->IsGeographic() && extent.IsInit()) wrap_beside(own, extent);
        extent.Merge(own);
    }
    return extent;
}

/// Mercator's metres are true only at the equator.
bool keeps_distances(const OGRSpatialReference& crs) {
    const char* method = crs.GetAttrValue("PROJECTION");
    return crs.IsProjected() && !(method && std::string_view(method).starts_with("Mercator"));
}

std::shared_ptr<OGRSpatialReference> projection_around(const OGREnvelope& degrees) {
    const double longitude = (degrees.MinX + degrees.MaxX) / 2;
    const double latitude = (degrees.MinY + degrees.MaxY) / 2;
    auto crs = degrees_crs();
    constexpr double kWidestTransverseDegrees = 30;
    if (degrees.MaxX - degrees.MinX < kWidestTransverseDegrees) {
        crs->SetTM(latitude, longitude, 1, 0, 0);
    } else {
        crs->SetEquirectangular2(0, longitude, latitude, 0, 0);
    }
    return crs;
}

void choose_projection(Frame& frame, const std::vector<Raster>& rasters) {
    const Raster& first = rasters.front();
    for (const Raster& raster : rasters) {
        if (!raster.crs == !first.crs) continue;
        throw Error("only one of {} and {} has a coordinate system; import them apart", first.name,
                    raster.name);
    }
    if (!first.crs) return;
    const OGREnvelope degrees = extent_in(degrees_crs().get(), rasters);
    frame.south_latitude = static_cast<float>(degrees.MinY);
    frame.north_latitude = static_cast<float>(degrees.MaxY);
    frame.crs = keeps_distances(*first.crs) ? first.crs : projection_around(degrees);
}

}  // namespace

Frame frame_for(const std::vector<Raster>& rasters, Notes& notes) {
    Frame frame;
    choose_projection(frame, rasters);
    const OGREnvelope extent = extent_in(frame.crs.get(), rasters);
    const double unit_m = frame.crs ? frame.crs->GetLinearUnits() : 1;
    const double width_m = (extent.MaxX - extent.MinX) * unit_m;
    const double height_m = (extent.MaxY - extent.MinY) * unit_m;
    const double longest_m = std::max(width_m, height_m);
    if (!(longest_m < kMaxExtentM) || std::min(width_m, height_m) < kNodesPerPixel) {
        throw Error(
            "{} covers {:.4g} by {:.4g} m, but a side must be from 30 m to 100,000 km; check its "
            "pixel size",
            rasters.front().name, width_m, height_m);
    }
    if (longest_m > kMaxSurveyPixels * frame.pixel_m) {
        frame.pixel_m = std::ceil(longest_m / kMaxSurveyPixels);
        notes.push_back(fmt::format(
            "the area is {:.0f} by {:.0f} km, so it is scaled to fit the world: a node is {:.2f} m",
            width_m / 1000, height_m / 1000, frame.pixel_m / kNodesPerPixel));
    }
    frame.width = std::max<int>(1, std::lround(width_m / frame.pixel_m));
    frame.height = std::max<int>(1, std::lround(height_m / frame.pixel_m));
    const double step = frame.pixel_m / unit_m;
    frame.transform = {extent.MinX, step, 0, extent.MinY, 0, step};
    return frame;
}

}  // namespace goanna::bake
