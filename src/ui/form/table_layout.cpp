#include "ui/form/table_layout.h"

#include <glm/common.hpp>
#include <span>

#include "media/colour_string.h"
#include "media/escapes.h"

namespace goanna::ui::form {
namespace {

using Type = TableLayout::Type;
using Cell = TableLayout::Cell;

struct Column {
    Column(std::string_view text, float em) {
        const Pieces words = split_escaped(text, ',');
        const std::string_view name = words[0];
        type = name == "image"    ? Type::image
               : name == "color"  ? Type::colour
               : name == "indent" ? Type::indent
               : name == "tree"   ? Type::tree
                                  : Type::text;
        padding = type == Type::indent ? 0 : std::round(em / 2);
        width = type >= Type::indent ? std::round(em * 1.5F) : 0;
        for (size_t i = 1; i < words.size(); ++i) {
            const auto [key, value] = split_option(words[i]);
            if (key == "padding") padding = std::round(number(value) * em);
            if (key == "width") width = std::round(number(value) * em);
            if (key == "align") align = value;
            if (key == "tooltip") tip = unescape(value);
            if (key == "span") span = integer(value);
            if (!key.empty() && key.find_first_not_of("0123456789") == key.npos)
                images.emplace(integer(key), value.substr(0, kMaxTextureName));
        }
    }

    /// Each cell has a copy.
    static constexpr size_t kMaxTextureName = 1024;

    Type type;
    float padding, width;
    std::string_view align;
    std::string tip;
    int span = kMaxTableColumns;
    std::map<int, std::string_view> images;
};

void read_options(std::string_view options, TableLayout& table) {
    for (const std::string_view option : split_escaped(options, ';')) {
        const auto [key, value] = split_option(option);
        Rgba* colour = key == "color"            ? &table.ink
                       : key == "background"     ? &table.background
                       : key == "highlight"      ? &table.highlight
                       : key == "highlight_text" ? &table.highlight_ink
                                                 : nullptr;
        if (colour) *colour = media::parse_colour(value).value_or(*colour);
        if (key == "border") table.border = is_yes(value);
        if (key == "opendepth") table.open_depth = integer(value);
    }
}

void fill_list(TableLayout& table, const std::vector<std::string>& items) {
    constexpr size_t kColourLength = 7;
    for (const std::string& item : items) {
        Cell cell{.right = kMaxNumber, .x = 6};
        if (item.starts_with('#') && item.size() >= kColourLength)
            cell.colour = media::parse_colour(item.substr(0, kColourLength));
        cell.content = item.substr(item.starts_with("##") ? 2 : cell.colour ? kColourLength : 0);
        table.rows.push_back({{std::move(cell)}});
    }
}

/// Adds the columns from left to right.
class Columns {
public:
    Columns(TableLayout& table, Fonts& fonts, Resources& resources)
        : table_(table), fonts_(fonts), resources_(resources), colours_(table.rows.size()) {}

    void add(const Column& column, int place, std::span<std::string> items, size_t stride) {
        float right = 0;
        for (size_t i = 0; i < table_.rows.size(); ++i) {
            std::string& item = items[i * stride + place - 1];
            std::vector<std::pair<Rgba, int>>& colours = colours_[i];
            if (column.type == Type::colour) {
                if (const auto colour = media::parse_colour(item))
                    colours.emplace_back(*colour, place + column.span);
                continue;
            }
            while (!colours.empty() && colours.back().second < place) colours.pop_back();
            TableLayout::Row& row = table_.rows[i];
            Cell cell{column.type, place,
                      (row.cells.empty() ? 0 : row.cells.back().right) + column.padding};
            if (!colours.empty()) cell.colour = colours.back().first;
            fill(cell, row, column, std::move(item));
            right = std::max(right, cell.right);
            row.cells.push_back(std::move(cell));
        }
        if (column.type > Type::image || column.align == "inline") return;
        const float share = column.align == "center" ? 0.5F : column.align == "right" ? 1 : 0;
        for (TableLayout::Row& row : table_.rows) {
            Cell& cell = row.cells.back();
            cell.x += std::floor((right - cell.right) * share);
            cell.right = right;
        }
    }

private:
    void fill(Cell& cell, TableLayout::Row& row, const Column& column, std::string item) {
        cell.x = cell.left;
        if (column.type >= Type::indent) {
            const int depth = std::max(integer(item), 0);
            if (column.type == Type::tree) row.depth = depth;
            cell.x += depth * column.width;
            cell.right =
                cell.x + (column.type == Type::tree ? fonts_.glyph(table_.font, U'+').advance : 0);
            return;
        }
        if (column.type == Type::text) {
            cell.size = lay_out(fonts_, item, {table_.font}).size;
            cell.content = std::move(item);
        } else if (const auto texture = column.images.find(integer(item));
                   texture != column.images.end()) {
            cell.content = unescape(texture->second);
            cell.size = image_size(cell.content);
        }
        cell.right = cell.left + std::max(cell.size.x, column.width);
    }

    glm::vec2 image_size(const std::string& texture) {
        const ImagePtr image = resources_.image(texture);
        if (!image) {
            if (!texture.empty()) table_.awaited.push_back(texture);
            return {0, 0};
        }
        const float zoom =
            std::min(std::max(table_.font.pixels / 16.F, 1.F), table_.row_height / image->height);
        return glm::floor(glm::vec2(image->width, image->height) *
                          (zoom > 1 ? std::floor(zoom) : zoom));
    }

    TableLayout& table_;
    Fonts& fonts_;
    Resources& resources_;
    /// Of each row: the colours that are set, and the last column of each.
    std::vector<std::vector<std::pair<Rgba, int>>> colours_;
};

}  // namespace

TableLayout lay_out_table(const Element& element, Fonts& fonts, Resources& resources, float scale) {
    TableLayout table{element.style().font(scale)};
    table.row_height = fonts.line_height(table.font) + 4;
    std::vector<std::string> items;
    if (!element.raw("items").empty()) items = element.texts("items");
    items.resize(std::min(items.size(), kMaxTableCells));
    for (std::string& item : items) item = media::without_escapes(resources.translate(item));

    if (element.kind == Kind::textlist) {
        table.border = !is_yes(element.raw("transparent"));
        if (!table.border) table.background.a = 0;
        table.tips.resize(1);
        fill_list(table, items);
        return table;
    }
    read_options(element.raw("options"), table);
    const Pieces columns = split_escaped(element.raw("columns"), ';');
    const size_t count = std::min(columns.size(), kMaxTableColumns);
    table.rows.resize((items.size() + count - 1) / count);
    items.resize(table.rows.size() * count);
    Columns builder(table, fonts, resources);
    for (size_t i = 0; i < count; ++i) {
        const Column column(columns[i], fonts.glyph(table.font, U'M').advance);
        table.tips.push_back(resources.translate(column.tip));
        builder.add(column, i + 1, items, count);
    }
    return table;
}

}  // namespace goanna::ui::form
