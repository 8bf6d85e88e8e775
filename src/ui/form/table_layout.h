#pragma once

#include "ui/form/skin.h"
#include "ui/form/tree.h"

namespace goanna::ui::form {

constexpr size_t kMaxTableColumns = 256;
/// Further rows are left out.
constexpr size_t kMaxTableCells = 1 << 18;

/// A table[] or a textlist[], with its cells placed along their rows.
struct TableLayout {
    enum class Type : uint8_t { text, image, colour, indent, tree };

    struct Cell {
        Type type = Type::text;
        /// From 1.
        int column = 1;
        /// What a click hits, and where the content starts.
        float left = 0, right = 0, x = 0;
        /// Translated text, or a texture.
        std::string content;
        std::optional<Rgba> colour;
        glm::vec2 size{0};
    };

    struct Row {
        std::vector<Cell> cells;
        /// In the tree.
        int depth = 0;
    };

    Font font;
    float row_height = 0;
    Rgba ink = kWhite, background = kWell, highlight = kHighlight, highlight_ink = kWhite;
    bool border = true;
    int open_depth = 0;
    std::vector<Row> rows;
    /// By column.
    std::vector<std::string> tips;
    /// The images that were still being made, so that their sizes are not counted.
    std::vector<std::string> awaited;

    bool has_children(size_t row) const {
        return row + 1 < rows.size() && rows[row + 1].depth > rows[row].depth;
    }
};

TableLayout lay_out_table(const Element& table, Fonts& fonts, Resources& resources, float scale);

}  // namespace goanna::ui::form
