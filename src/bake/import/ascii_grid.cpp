#include <map>

#include "bake/import/text_file.h"

namespace goanna::bake {
namespace {

constexpr std::array kKeys{"ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
                           "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

/// An ESRI ASCII grid, read as far as its first row.
class AsciiGrid {
public:
    explicit AsciiGrid(const File& file) : name_(file.name), text_(file) {
        while (next_fields()) {
            if (text_.try_number(fields_[0])) return;
            const std::string key = lower_case(fields_[0]);
            const bool known = std::find(kKeys.begin(), kKeys.end(), key) != kKeys.end();
            if (!known && header_.empty()) continue;
            if (!known) text_.number(fields_[0]);
            if (fields_.size() != 2 || !header_.emplace(key, text_.number(fields_[1])).second) {
                throw text_.fault(fmt::format("must give {} once, as one number", key));
            }
        }
    }

    bool has(const char* key) const { return header_.contains(key); }

    double value(const char* key) const {
        if (!has(key)) throw Error("{} has no {} in its header; export it again", name_, key);
        return header_.at(key);
    }

    double count(const char* key) const {
        if (!(value(key) >= 1) || value(key) != std::floor(value(key))) {
            throw Error("{}: {} must be a whole number above 0", name_, key);
        }
        return value(key);
    }

    /// Rows may be wrapped over any number of lines.
    void read(int width, int height, const RunVisitor& visit) {
        std::vector<float> row;
        int z = 0;
        do {
            for (const std::string_view field : fields_) {
                if (z == height) throw text_.fault("is past the header's ncols and nrows");
                row.push_back(static_cast<float>(text_.number(field)));
                if (std::ssize(row) < width) continue;
                visit({0, z++}, row);
                row.clear();
            }
        } while (next_fields());
        if (z < height) {
            throw Error("{} is cut short: it has {} of its {} rows; export it again", name_, z,
                        height);
        }
        text_.check_commas();
    }

private:
    bool next_fields() {
        const auto line = text_.next_line();
        split_fields(line.value_or(""), ' ', fields_);
        return !fields_.empty();
    }

    std::string name_;
    TextFile text_;
    std::vector<std::string_view> fields_;
    std::map<std::string, double> header_;
};

}  // namespace

Raster open_ascii_grid(const File& file, const ReadOptions&, Notes&) {
    const AsciiGrid grid(file);
    check_size(file.name, grid.count("ncols"), grid.count("nrows"));
    const int width = static_cast<int>(grid.count("ncols"));
    const int height = static_cast<int>(grid.count("nrows"));
    Raster raster{file.name, "ESRI ASCII", width, height, [=](Window, const RunVisitor& visit) {
                      AsciiGrid(file).read(width, height, visit);
                  }};
    const double dx = grid.value(grid.has("dx") ? "dx" : "cellsize");
    const double dy = grid.value(grid.has("dy") ? "dy" : "cellsize");
    if (!(dx > 0 && dy > 0)) throw Error("{}: cellsize must be above 0", file.name);
    const auto edge = [&](const char* corner, const char* centre, double size) {
        return grid.has(centre) ? grid.value(centre) - size / 2 : grid.value(corner);
    };
    raster.transform = {edge("xllcorner", "xllcenter", dx),
                        dx,
                        0,
                        edge("yllcorner", "yllcenter", dy) + dy * height,
                        0,
                        -dy};
    raster.placement = Placement::kPosition;
    raster.crs = sidecar_crs(file);
    raster.nodata.assign(kUsualNodata.begin(), kUsualNodata.end());
    if (grid.has("nodata_value")) {
        raster.nodata.push_back(static_cast<float>(grid.value("nodata_value")));
    }
    return raster;
}

}  // namespace goanna::bake
