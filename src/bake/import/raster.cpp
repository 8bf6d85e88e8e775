#include "bake/import/raster.h"

#include <ogr_spatialref.h>

namespace goanna::bake {

void Raster::read(const RunVisitor& visit) const {
    const Window wanted{corner, {corner.x + width - 1, corner.z + height - 1}};
    reader(wanted, [&](Pixel start, std::span<float> samples) {
        const int first = std::max(start.x, corner.x);
        const int last = std::min<int>(start.x + samples.size() - 1, wanted.high.x);
        if (start.z < corner.z || start.z > wanted.high.z || last < first) return;
        samples = samples.subspan(first - start.x, last - first + 1);
        for (float& value : samples) {
            const double quantity = value * scale + offset;
            const bool is_void = std::find(nodata.begin(), nodata.end(), value) != nodata.end();
            value = !is_void && std::abs(quantity) <= limit ? static_cast<float>(quantity) : NAN;
        }
        visit({first - corner.x, start.z - corner.z}, samples);
    });
}

Field Raster::field() const {
    Field result(width, height, NAN);
    read([&](Pixel start, std::span<float> samples) {
        const int z = transform[5] < 0 ? height - 1 - start.z : start.z;
        std::copy(samples.begin(), samples.end(), &result(start.x, z));
    });
    return result;
}

Raster Raster::channel(int index) const {
    return {name, format, width, height, channels[index], {}, corner, transform, placement, crs};
}

Raster Raster::cropped(Window window) const {
    const Pixel low{std::clamp(window.low.x, 0, width), std::clamp(window.low.z, 0, height)};
    Raster part = *this;
    part.width = std::clamp(window.high.x + 1, low.x, width) - low.x;
    part.height = std::clamp(window.high.z + 1, low.z, height) - low.z;
    part.corner = {corner.x + low.x, corner.z + low.z};
    const auto [x, y] = to_map(low.x, low.z);
    part.transform[0] = x;
    part.transform[3] = y;
    return part;
}

std::array<double, 2> Raster::to_map(double column, double row) const {
    const Transform& t = transform;
    return {t[0] + column * t[1] + row * t[2], t[3] + column * t[4] + row * t[5]};
}

std::array<double, 2> Raster::to_sample(double x, double y) const {
    const Transform& t = transform;
    const double area = t[1] * t[5] - t[2] * t[4];
    return {((x - t[0]) * t[5] - (y - t[3]) * t[2]) / area,
            ((y - t[3]) * t[1] - (x - t[0]) * t[4]) / area};
}

std::array<double, 4> Raster::bounds() const {
    std::array<double, 4> box{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const int column : {0, width}) {
        for (const int row : {0, height}) {
            const auto [x, y] = to_map(column, row);
            box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x),
                   std::max(box[3], y)};
        }
    }
    return box;
}

bool Raster::in_degrees() const {
    return crs && crs->IsGeographic();
}

double Raster::pixel_m() const {
    const double size = std::hypot(transform[2], transform[5]);
    if (!crs) return size;
    return size * (in_degrees() ? kDegreeM : crs->GetLinearUnits());
}

Range range_of(const Raster& raster) {
    Range range;
    raster.read([&](Pixel, std::span<float> samples) {
        for (const float value : samples) range.add(value);
    });
    return range;
}

Range range_of(const Field& field) {
    Range range;
    for (const float value : field.cells) range.add(value);
    return range;
}

Crs degrees_crs() {
    OGRSpatialReference crs;
    crs.SetWellKnownGeogCS("WGS84");
    return horizontal_crs(&crs);
}

Crs horizontal_crs(const OGRSpatialReference* crs) {
    if (!crs || !(crs->IsProjected() || crs->IsGeographic())) return nullptr;
    Crs copy = std::make_shared<OGRSpatialReference>(*crs);
    copy->StripVertical();
    copy->SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    return copy;
}

bool same_crs(const Crs& one, const Crs& other) {
    return one && other ? one->IsSame(other.get()) != 0 : one == other;
}

}  // namespace goanna::bake
