#include "bake/import/frame.h"

#include <ogr_core.h>
#include <ogr_spatialref.h>

#include "bake/survey.h"
#include "base/error.h"

namespace goanna::bake {
namespace {

/// More than twice round the Earth.
constexpr double kMaxExtentM = 1e8;
/// Rasters this fine are magnified, since pixels of 30 m would lose most of what they show.
constexpr double kFineM = 15;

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
        OGREnvelope own;
        for (int point = 0; point < (kLattice + 1) * (kLattice + 1); ++point) {
            const auto [down, across] = std::div(point, kLattice + 1);
            auto [x, y] = raster.to_map(1.0 * raster.width * across / kLattice,
                                        1.0 * raster.height * down / kLattice);
            if (raster.in_degrees()) y = std::clamp(y, -90.0, 90.0);
            if (crs && !(project && project->Transform(1, &x, &y))) continue;
            own.Merge(x, y);
        }
        if (!own.IsInit()) {
            throw Error("{} lies outside its coordinate system; give the right one in --crs",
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

Crs projection_around(const OGREnvelope& degrees) {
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

/// Rounds up to a whole number, or to two figures if that is finer.
double tidy(double metres) {
    const double step = std::min(std::pow(10.0, std::floor(std::log10(metres)) - 1), 1.0);
    return std::ceil(metres / step) * step;
}

double natural_pixel_m(double finest, double fitting_m) {
    const double usable = finest >= fitting_m ? finest : tidy(fitting_m);
    return usable <= kFineM ? usable : kNodesPerPixel;
}

}  // namespace

Frame frame_for(const std::vector<Raster>& rasters, std::optional<double> node_m, Notes& notes) {
    Frame frame;
    choose_projection(frame, rasters);
    const OGREnvelope extent = extent_in(frame.crs.get(), rasters);
    const double unit_m = frame.crs ? frame.crs->GetLinearUnits() : 1;
    const double width_m = (extent.MaxX - extent.MinX) * unit_m;
    const double height_m = (extent.MaxY - extent.MinY) * unit_m;
    const double longest_m = std::max(width_m, height_m);
    if (!(longest_m < kMaxExtentM && longest_m >= 1)) {
        throw Error("{} covers {:.4g} by {:.4g} m, not from 1 m to 100,000 km; give --pixel-size",
                    rasters.front().name, width_m, height_m);
    }
    const double fitting_m = longest_m / kMaxSurveyPixels;
    double finest = INFINITY;
    for (const Raster& raster : rasters) finest = std::min(finest, raster.pixel_m());
    frame.pixel_m = node_m ? *node_m * kNodesPerPixel : natural_pixel_m(finest, fitting_m);
    if (frame.pixel_m < fitting_m) {
        // The raster's own samples are sharper than any that lie between them.
        frame.pixel_m = finest >= fitting_m && finest < 1.15 * fitting_m ? finest : tidy(fitting_m);
        notes.push_back(fmt::format(
            "the area is {:.1f} by {:.1f} km, so it is scaled to fit the world: a node is {:.3g} m "
            "(see --crop and --exaggerate)",
            width_m / 1000, height_m / 1000, frame.pixel_m / kNodesPerPixel));
    } else if (!node_m && frame.pixel_m < kNodesPerPixel) {
        notes.push_back(fmt::format(
            "the land is magnified {:.3g} times to keep its detail; for its true size, give "
            "--scale 1, or set tdl_nodes_per_pixel = {:.0f} on the server",
            kNodesPerPixel / frame.pixel_m, std::max(frame.pixel_m, 1.0)));
    }
    frame.width = std::max<int>(1, std::lround(width_m / frame.pixel_m));
    frame.height = std::max<int>(1, std::lround(height_m / frame.pixel_m));
    const double step = frame.pixel_m / unit_m;
    frame.transform = {extent.MinX, step, 0, extent.MinY, 0, step};
    return frame;
}

Raster part_under(const Frame& frame, const Raster& raster) {
    const Raster outline{.name = raster.name,
                         .width = frame.width,
                         .height = frame.height,
                         .transform = frame.transform,
                         .crs = frame.crs};
    const OGREnvelope extent = extent_in(raster.crs.get(), {outline});
    const auto [x0, z0] = raster.to_sample(extent.MinX, extent.MinY);
    const auto [x1, z1] = raster.to_sample(extent.MaxX, extent.MaxY);
    // A cubic curve needs two samples each side.
    constexpr double kMargin = 3;
    const auto line = [](double at) { return static_cast<int>(std::clamp(at, -1.0, 1e9)); };
    return raster.cropped({{line(std::min(x0, x1) - kMargin), line(std::min(z0, z1) - kMargin)},
                           {line(std::max(x0, x1) + kMargin), line(std::max(z0, z1) + kMargin)}});
}

}  // namespace goanna::bake
