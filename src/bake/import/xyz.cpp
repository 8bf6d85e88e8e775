#include <numeric>
#include <set>

#include "bake/import/text_file.h"

namespace goanna::bake {
namespace {

constexpr int kMaxTitleLines = 32;
/// Points with more different values of x or y than this are taken as scattered.
constexpr size_t kMaxGridLines = 1 << 17;
/// A grid of which a smaller share is there is taken as scattered.
constexpr double kLeastGridShare = 0.02;

using Point = std::array<double, 3>;

char separator_of(std::string_view line) {
    std::vector<std::string_view> fields;
    for (const char separator : {';', '\t', '|', ' '}) {
        split_fields(line, separator, fields);
        const auto cut_at_comma = [](std::string_view field) { return field.ends_with(','); };
        const auto numeric = [](std::string_view field) {
            return field.find_first_of("0123456789") != std::string_view::npos;
        };
        if (fields.size() < 3 || std::any_of(fields.begin(), fields.end(), cut_at_comma)) continue;
        if (separator != ' ' || numeric(fields[0]) || line.find(',') == std::string_view::npos) {
            return separator;
        }
    }
    return ',';
}

/// 0, 1 or 2 if `heading` names x, y or the height.
std::optional<int> axis_named(std::string_view heading) {
    static const std::array<std::set<std::string>, 3> names{
        {{"x", "lon", "long", "lng", "longitude", "east", "easting"},
         {"y", "lat", "latitude", "north", "northing"},
         {"z", "h", "height", "elev", "ele", "elevation", "alt", "altitude"}}};
    std::string word = lower_case(heading);
    word.resize(std::min(word.find_first_of(" _(["), word.size()));
    for (int axis = 0; axis < 3; ++axis) {
        if (names[axis].contains(word)) return axis;
    }
    return std::nullopt;
}

/// A table of points, perhaps under a title and headings.
class Table {
public:
    explicit Table(const File& file) : text_(file) {}

    template <typename Visit>
    void each_point(Visit visit) {
        for (auto line = first_row(); line; line = text_.next_line()) {
            split_fields(*line, separator_, fields_);
            if (fields_.size() > column_count_ || fields_.size() < 2) {
                throw text_.fault(
                    fmt::format("has {} values, not {}; each line must hold x, y and "
                                "height, or have headings that name them",
                                fields_.size(), column_count_));
            }
            if (fields_.size() < column_count_ && (separator_ == ' ' || !text_.line_ended())) {
                throw text_.fault("is cut short");
            }
            fields_.resize(column_count_);
            Point point;
            for (int axis = 0; axis < 3; ++axis)
                point[axis] = text_.number(fields_[columns_[axis]]);
            if (std::isnan(point[0] + point[1])) throw text_.fault("has no position");
            visit(point);
        }
        text_.check_commas();
    }

    const std::string& unit() const { return unit_; }
    bool line_ended() const { return text_.line_ended(); }

private:
    std::optional<std::string_view> first_row() {
        for (int titles = 0; const auto line = text_.next_line(); ++titles) {
            if (!has_headings_) read_headings(text_.comment());
            separator_ = separator_of(*line);
            split_fields(*line, separator_, fields_);
            const auto numbers = std::count_if(fields_.begin(), fields_.end(), [&](auto field) {
                return !field.empty() && text_.try_number(field);
            });
            const bool digits_only = line->find_first_not_of("0123456789+-.,;() \t") == line->npos;
            if (numbers >= (has_headings_ ? 1 : 2) || digits_only || titles == kMaxTitleLines) {
                return line;
            }
            read_headings(*line);
        }
        return std::nullopt;
    }

    void read_headings(std::string_view line) {
        split_fields(line, separator_of(line), fields_);
        std::array<size_t, 3> found{SIZE_MAX, SIZE_MAX, SIZE_MAX};
        for (size_t column = fields_.size(); column-- > 0;) {
            if (const auto axis = axis_named(fields_[column])) found[*axis] = column;
        }
        if (found[0] == SIZE_MAX || found[1] == SIZE_MAX) return;
        if (found[2] == SIZE_MAX && fields_.size() == 3) found[2] = 3 - found[0] - found[1];
        if (found[2] == SIZE_MAX) return;
        // A sentence that mentions x, y and z does not head as many columns as it has words.
        if (fields_.size() > 3 && separator_of(line) == ' ' &&
            line.data() == text_.comment().data())
            return;
        has_headings_ = true;
        columns_ = found;
        column_count_ = fields_.size();
        const std::string heading = lower_case(fields_[found[2]]);
        const size_t start = heading.find_last_of(" _([") + 1;
        const std::string unit = heading.substr(start, heading.find_first_of(")]", start) - start);
        if (unit_metres(unit)) unit_ = unit;
    }

    TextFile text_;
    char separator_ = ' ';
    std::array<size_t, 3> columns_{0, 1, 2};
    size_t column_count_ = 3;
    bool has_headings_ = false;
    std::vector<std::string_view> fields_;
    std::string unit_;
};

/// The values that one coordinate takes.
struct Axis {
    double low = INFINITY;
    double high = -INFINITY;
    std::set<double> values;

    void add(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
        if (values.size() <= kMaxGridLines) values.insert(value);
    }

    /// The spacing of the lines that every value is near, or 0 if there are none.
    double spacing() const {
        if (values.size() > kMaxGridLines) return 0;
        std::vector<double> gaps(values.size());
        std::adjacent_difference(values.begin(), values.end(), gaps.begin());
        std::sort(gaps.begin() + 1, gaps.end());
        // Counted gap by gap, since coordinates are rounded and one gap is only roughly a step.
        const double usual = gaps[gaps.size() / 2];
        double steps = 0;
        for (size_t i = 1; i < gaps.size(); ++i) steps += std::round(gaps[i] / usual);
        const double step = (high - low) / steps;
        const bool regular = std::all_of(values.begin(), values.end(), [&](double value) {
            return std::abs(std::remainder(value - low, step)) < step / 4;
        });
        return regular ? step : 0;
    }

    double lines(double step) const { return std::round((high - low) / step) + 1; }
};

}  // namespace

Raster open_xyz(const File& file, const ReadOptions&, Notes& notes) {
    Axis east;
    Axis north;
    double points = 0;
    Table table(file);
    table.each_point([&](const Point& point) {
        east.add(point[0]);
        north.add(point[1]);
        ++points;
    });
    if (east.values.size() < 2 || north.values.size() < 2) {
        throw Error("{} holds no grid of points; each line must hold x, y and height", file.name);
    }
    double dx = east.spacing();
    double dy = north.spacing();
    if (dx == 0 || dy == 0 || points < kLeastGridShare * east.lines(dx) * north.lines(dy)) {
        dx = dy = std::sqrt((east.high - east.low) * (north.high - north.low) / points);
        notes.push_back(fmt::format(
            "{} is not a regular grid; gathering its points in cells of {:.3g}", file.name, dx));
    } else if (const double missing = east.lines(dx) * north.lines(dy) - points;
               !table.line_ended() && missing > 0 &&
               missing < std::max(east.lines(dx), north.lines(dy))) {
        throw Error("{} stops in the middle of a row and of a line; export it again", file.name);
    }
    if (!std::isnormal(dx * dy)) throw Error("{} has impossible coordinates", file.name);
    check_size(file.name, east.lines(dx), north.lines(dy));
    Raster raster{file.name, "XYZ", static_cast<int>(east.lines(dx)),
                  static_cast<int>(north.lines(dy))};
    raster.reader = [=, west = east.low, top = north.high](Window, const RunVisitor& visit) {
        Table(file).each_point([&](const Point& point) {
            auto height = static_cast<float>(point[2]);
            visit({static_cast<int>(std::lround((point[0] - west) / dx)),
                   static_cast<int>(std::lround((top - point[1]) / dy))},
                  {&height, 1});
        });
    };
    raster.transform = {east.low - dx / 2, dx, 0, north.high + dy / 2, 0, -dy};
    raster.placement = Placement::kPosition;
    raster.crs = sidecar_crs(file);
    raster.unit = table.unit();
    raster.nodata.assign(kUsualNodata.begin(), kUsualNodata.end());
    return raster;
}

}  // namespace goanna::bake
