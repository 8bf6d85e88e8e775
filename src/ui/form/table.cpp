#include <fmt/core.h>

#include "ui/form/scrolling.h"
#include "ui/form/table_layout.h"

namespace goanna::ui::form {
namespace {

using Cell = TableLayout::Cell;
using Type = TableLayout::Type;

/// Letters typed within this long make one word to look for.
constexpr double kTypingSeconds = 0.5;

class Table : public Scrolled {
public:
    Table(const Element& table, const Site& at) : Scrolled(table, at) {
        for (const TableLayout::Row& row : table_.rows)
            open_.push_back(row.depth < table_.open_depth);
        list_rows();
        select_as_told();
    }

    bool takes_focus() const override { return true; }

    void draw(Frame& frame) override {
        while (!table_.awaited.empty() && site.resources.image(table_.awaited.back())) {
            table_.awaited.pop_back();
            if (table_.awaited.empty())
                table_ = lay_out_table(element, site.fonts, site.resources, site.metrics.scale);
        }
        Canvas& canvas = frame.canvas;
        canvas.fill(area, table_.background);
        if (table_.border) canvas.outline(area, kEdge);
        canvas.push_clip(view().grown(-1));
        const float height = table_.row_height;
        for (size_t i = slider.value / height;
             i < shown_.size() && i * height < slider.value + area.height(); ++i)
            draw_row(canvas, shown_[i],
                     Rect::at(area.min + glm::vec2(0, i * height - slider.value),
                              {area.width(), height}));
        canvas.pop_clip();
        draw_bar(frame);
    }

    void drag(Frame& frame) override {
        const Events& events = frame.events;
        if (events.left.pressed) selecting_ = true;
        if (drag_bar(frame) || shown_.empty() || !events.left.held || !selecting_) return;
        const bool moved = std::exchange(pointer_, events.pointer) != events.pointer;
        if (!moved && !events.left.pressed) return;
        const int row = shown_[std::clamp<int>(line_at(events.pointer), 0, shown_.size() - 1)];
        const Cell* cell = events.left.pressed ? cell_at(events.pointer) : nullptr;
        if (cell && cell->type == Type::tree && table_.has_children(row)) {
            selecting_ = false;
            return set_open(row, !open_[row]);
        }
        if (row != selected_ || cell || events.double_click)
            choose(frame, row, cell ? cell->column : 0, events.double_click);
        if (events.double_click) set_open(row, !open_[row]);
    }

    bool press(Frame& frame, Key key) override {
        const int page = area.height() / table_.row_height, all = shown_.size();
        int step = 0;
        switch (key) {
            case Key::up:
                step = -1;
                break;
            case Key::down:
                step = 1;
                break;
            case Key::page_up:
                step = -page;
                break;
            case Key::page_down:
                step = page;
                break;
            case Key::home:
                step = -all;
                break;
            case Key::end:
                step = all;
                break;
            case Key::left:
            case Key::right:
                walk_tree(frame, key == Key::right);
                return true;
            case Key::enter:
            case Key::space:
                choose(frame, selected_, 0, true);
                return true;
            default:
                return false;
        }
        const int row = all > 0 ? shown_[std::clamp(line_of(selected_) + step, 0, all - 1)] : -1;
        if (row != selected_) choose(frame, row);
        return true;
    }

    void type(Frame& frame) override {
        const std::string typed = lower_case(frame.events.typed);
        if (typed == " ") return;
        if (frame.screen.now() - std::exchange(typed_at_, frame.screen.now()) >= kTypingSeconds)
            word_.clear();
        // The same letter again goes on to the next row that starts with it.
        const bool again = word_.empty() || word_ == typed;
        word_ = again ? typed : word_ + typed;
        const size_t start = std::max(line_of(selected_) + again, 0);
        for (size_t i = 0; i < shown_.size(); ++i) {
            const int row = shown_[(start + i) % shown_.size()];
            for (const Cell& cell : table_.rows[row].cells) {
                if (cell.type != Type::text ||
                    lower_case(cell.content.substr(0, word_.size())) != word_)
                    continue;
                if (row != selected_) choose(frame, row);
                return;
            }
        }
    }

    std::optional<std::string> value(const Widget* source) const override {
        if (source != this) return {};
        if (selected_ < 0) return "INV";
        const std::string event = fmt::format("{}:{}", twice_ ? "DCL" : "CHG", selected_ + 1);
        return element.kind == Kind::textlist ? event : fmt::format("{}:{}", event, column_);
    }

    std::string tip(glm::vec2 point) const override {
        const Cell* cell = cell_at(point);
        return cell ? table_.tips[cell->column - 1] : "";
    }

    void inherit(const Widget& old, bool same) override {
        const auto& before = static_cast<const Table&>(old);
        for (size_t i = 0; i < std::min(open_.size(), before.open_.size()); ++i)
            open_[i] = before.open_[i];
        list_rows();
        select(before.selected_);
        slider.set(before.slider.value);
        word_ = before.word_;
        typed_at_ = before.typed_at_;
        if (!same) select_as_told();
    }

private:
    void list_rows() {
        shown_.clear();
        int closed_depth = INT32_MAX;
        for (size_t i = 0; i < table_.rows.size(); ++i) {
            if (table_.rows[i].depth > closed_depth) continue;
            shown_.push_back(i);
            closed_depth = open_[i] ? INT32_MAX : table_.rows[i].depth;
        }
        slider.fit(shown_.size() * table_.row_height, rect.height(), 1.5F * table_.row_height);
    }

    /// -1 if the row is not shown.
    int line_of(int row) const {
        const auto found = std::lower_bound(shown_.begin(), shown_.end(), row);
        return found != shown_.end() && *found == row ? found - shown_.begin() : -1;
    }

    int line_at(glm::vec2 point) const {
        return std::floor((point.y - area.min.y + slider.value) / table_.row_height);
    }

    const Cell* cell_at(glm::vec2 point) const {
        const size_t line = line_at(point);
        if (line >= shown_.size() || !view().contains(point)) return nullptr;
        for (const Cell& cell : table_.rows[shown_[line]].cells) {
            if (point.x - area.min.x >= cell.left && point.x - area.min.x <= cell.right)
                return &cell;
        }
        return nullptr;
    }

    int parent_of(int row) const {
        int parent = row - 1;
        while (parent >= 0 && table_.rows[parent].depth >= table_.rows[row].depth) --parent;
        return parent;
    }

    void set_open(int row, bool open) {
        open_[row] = open;
        list_rows();
        if (line_of(selected_) < 0) selected_ = -1;
    }

    void select(int row) {
        row = std::clamp<int>(row, -1, table_.rows.size() - 1);
        if (std::exchange(selected_, row) == row || row < 0) return;
        if (line_of(row) < 0) {
            for (int above = parent_of(row); above >= 0; above = parent_of(above))
                open_[above] = true;
            list_rows();
        }
        reveal(line_of(row) * table_.row_height, table_.row_height);
    }

    void select_as_told() {
        if (const int told = integer(element.raw("selected")); told != 0) select(told - 1);
    }

    void choose(Frame& frame, int row, int column = 0, bool twice = false) {
        select(row);
        column_ = column;
        twice_ = twice;
        signal(frame);
    }

    void walk_tree(Frame& frame, bool inwards) {
        if (selected_ < 0) return;
        const bool branch = table_.has_children(selected_);
        if (branch && open_[selected_] != inwards) return set_open(selected_, inwards);
        const int next = !inwards ? parent_of(selected_) : branch ? selected_ + 1 : -1;
        if (next >= 0) choose(frame, next);
    }

    void draw_row(Canvas& canvas, int row, Rect line) {
        if (row == selected_) canvas.fill(line, table_.highlight);
        for (const Cell& cell : table_.rows[row].cells) {
            const glm::vec2 at(line.min.x + cell.x, line.centre().y);
            const TextStyle style{
                table_.font,
                cell.colour.value_or(row == selected_ ? table_.highlight_ink : table_.ink)};
            if (at.x >= area.max.x) continue;
            if (cell.type == Type::text) canvas.text(cell.content, at, style, {0, 0.5F});
            if (cell.type == Type::tree && table_.has_children(row))
                canvas.text(open_[row] ? "-" : "+", at, style, {0, 0.5F});
            if (cell.type == Type::image)
                canvas.image(site.resources.image(cell.content),
                             Rect::at({at.x, std::floor(at.y - cell.size.y / 2)}, cell.size));
        }
    }

    TableLayout table_ = lay_out_table(element, site.fonts, site.resources, site.metrics.scale);
    std::vector<char> open_;
    /// The rows that no closed one hides.
    std::vector<int> shown_;
    int selected_ = -1, column_ = 0;
    bool twice_ = false, selecting_ = false;
    glm::vec2 pointer_{0};
    std::string word_;
    double typed_at_ = 0;
};

}  // namespace

WidgetPtr make_table(const Element& element, const Site& site) {
    return WidgetPtr(new Table(element, site));
}

}  // namespace goanna::ui::form
