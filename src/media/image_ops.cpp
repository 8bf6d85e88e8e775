#include "media/image_ops.h"

#include <algorithm>
#include <cstdint>

namespace goanna::media {
namespace {

class WeightedMean {
public:
    void add(Rgba colour, int weight) {
        red_ += colour.r * weight;
        green_ += colour.g * weight;
        blue_ += colour.b * weight;
        weight_ += weight;
    }
    uint64_t weight() const { return weight_; }
    /// Some weight must have been added.
    Rgba colour(uint8_t alpha) const { return {mean(red_), mean(green_), mean(blue_), alpha}; }

private:
    uint8_t mean(uint64_t sum) const { return (sum + weight_ / 2) / weight_; }

    uint64_t red_ = 0, green_ = 0, blue_ = 0, weight_ = 0;
};

struct Span {
    int first, count;
};

Span source_span(int index, int from_size, int to_size) {
    const int first = index * from_size / to_size;
    return {first, std::max(1, (index + 1) * from_size / to_size - first)};
}

Rgba mean_of(const Image& image, Span columns, Span rows) {
    const uint64_t area = static_cast<uint64_t>(columns.count) * rows.count;
    if (area == 1) return image.at(columns.first, rows.first);
    WeightedMean mean;
    for (int y = rows.first; y < rows.first + rows.count; ++y) {
        for (int x = columns.first; x < columns.first + columns.count; ++x) {
            mean.add(image.at(x, y), image.at(x, y).a);
        }
    }
    if (mean.weight() == 0) return image.at(columns.first, rows.first);
    return mean.colour((mean.weight() + area / 2) / area);
}

/// Luanti's rule, which weighs the colours by the upper alpha alone.
Rgba over(Rgba under, Rgba top) {
    if (top.a == 0) return under;
    if (top.a == 255 || under.a == 0) return top;
    Rgba result = mix(under, top, top.a);
    result.a = under.a + (255 - under.a) * top.a * top.a / (255 * 255);
    return result;
}

template <typename Visit>
void for_each_neighbour(const Image& image, int index, Visit visit) {
    const int x = index % image.width, y = index / image.width;
    if (x > 0) visit(index - 1);
    if (x + 1 < image.width) visit(index + 1);
    if (y > 0) visit(index - image.width);
    if (y + 1 < image.height) visit(index + image.width);
}

}  // namespace

Image resized(const Image& image, int width, int height) {
    if (width == image.width && height == image.height) return image;
    Image result = Image::filled(width, height);
    for (int y = 0; y < height; ++y) {
        const Span rows = source_span(y, image.height, height);
        for (int x = 0; x < width; ++x) {
            result.at(x, y) = mean_of(image, source_span(x, image.width, width), rows);
        }
    }
    return result;
}

Image cropped(const Image& image, int left, int top, int width, int height) {
    Image result = Image::filled(width, height);
    for (int y = std::max(0, -top); y < std::min(height, image.height - top); ++y) {
        for (int x = std::max(0, -left); x < std::min(width, image.width - left); ++x) {
            result.at(x, y) = image.at(left + x, top + y);
        }
    }
    return result;
}

Image cell_of(const Image& image, int columns, int rows, int column, int row) {
    columns = std::clamp(columns, 1, image.width);
    rows = std::clamp(rows, 1, image.height);
    const int width = image.width / columns, height = image.height / rows;
    return cropped(image, std::clamp(column, 0, columns - 1) * width,
                   std::clamp(row, 0, rows - 1) * height, width, height);
}

Image flipped(const Image& image) {
    Image result = image;
    for (int y = 0; y < image.height; ++y) {
        std::reverse(&result.at(0, y), &result.at(0, y) + image.width);
    }
    return result;
}

Image turned(const Image& image) {
    Image result = Image::filled(image.height, image.width);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) result.at(y, image.width - 1 - x) = image.at(x, y);
    }
    return result;
}

void paint(Image& base, const Image& top, int left, int upper) {
    for (int y = std::max(0, upper); y < std::min(base.height, upper + top.height); ++y) {
        for (int x = std::max(0, left); x < std::min(base.width, left + top.width); ++x) {
            base.at(x, y) = over(base.at(x, y), top.at(x - left, y - upper));
        }
    }
}

void bleed_colours(Image& image) {
    // Breadth first, so a pixel's nearer neighbours are coloured before it is.
    constexpr int kUnreached = INT32_MAX;
    std::vector<int> distance(image.pixels.size(), kUnreached);
    std::vector<int> queue;
    for (int i = 0; i < static_cast<int>(image.pixels.size()); ++i) {
        if (image.pixels[i].a == 0) continue;
        distance[i] = 0;
        queue.push_back(i);
    }
    if (queue.size() == image.pixels.size()) return;

    for (size_t next = 0; next < queue.size(); ++next) {
        const int here = queue[next];
        WeightedMean nearer;
        for_each_neighbour(image, here, [&](int other) {
            if (distance[other] < distance[here]) nearer.add(image.pixels[other], 1);
            if (distance[other] != kUnreached) return;
            distance[other] = distance[here] + 1;
            queue.push_back(other);
        });
        if (distance[here] > 0) image.pixels[here] = nearer.colour(0);
    }
}

}  // namespace goanna::media
