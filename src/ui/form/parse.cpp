#include <algorithm>
#include <glm/common.hpp>

#include "base/error.h"
#include "base/text.h"
#include "media/colour_string.h"
#include "ui/form/grammar.h"

namespace goanna::ui::form {
namespace {

/// These count only at the start of a form, and in this order.
constexpr std::string_view kHeader[] = {
    "formspec_version", "size", "position", "anchor", "padding", "no_prepend", "real_coordinates"};

struct Statement {
    explicit Statement(std::string_view text) {
        const size_t bracket = std::min(text.find('['), text.size());
        type = trim(text.substr(0, bracket));
        if (type == "invsize") type = "size";
        body = text.substr(std::min(bracket + 1, text.size()));
        arguments = split_escaped(body, ';');
    }

    void expect(size_t least, size_t most, int version) const {
        if (arguments.size() < least || (arguments.size() > most && version <= kFormVersion))
            throw DecodeError("it cannot have {} arguments", arguments.size());
    }

    /// The first two numbers.
    glm::vec2 pair() const {
        const Pieces numbers = split_escaped(body, ',');
        if (numbers.size() < 2) throw DecodeError("it needs two numbers");
        return {number(numbers[0]), number(numbers[1])};
    }

    void colour(size_t index, Rgba& into) const {
        if (index < arguments.size()) into = media::parse_colour(arguments[index]).value_or(into);
    }

    std::string_view type, body;
    Pieces arguments;
};

class Parser {
public:
    explicit Parser(const Source& source) : source_(source) {}

    Tree run() {
        const Pieces statements = keep(source_.text);
        size_t next = 0;
        for (const std::string_view* stage = kHeader; next < statements.size(); ++next) {
            const Statement statement(statements[next]);
            stage = std::find(stage, std::end(kHeader), statement.type);
            if (stage == std::end(kHeader)) break;
            attempt(statement, &Parser::read_header);
        }
        const int version = version_;
        if (takes_prepend_) {
            for (const std::string_view text : keep(source_.prepend))
                attempt(Statement(text), &Parser::read);
        }
        if (version_ < 3 && version >= 3) sort_by_layer(0);
        const size_t unsorted = version_ < 3 ? 0 : tree_.elements.size();
        version_ = version;
        real_ = tree_.real;
        for (; next < statements.size() && !full(); ++next)
            attempt(Statement(statements[next]), &Parser::read);
        if (full()) tree_.problems.emplace_back("the rest of a form that holds too much");
        if (version_ < 3) sort_by_layer(unsorted);
        if (tree_.rows > 0 && !tree_.size) add_proceed_button();
        return std::move(tree_);
    }

private:
    struct Container {
        glm::vec2 outer_offset;
        /// Null unless it scrolls.
        std::vector<Element>* outer_list;
    };

    Pieces keep(std::string_view text) {
        if (text.size() > kMaxFormBytes) {
            tree_.problems.emplace_back("the end of a form that is too long");
            text = text.substr(0, text.rfind(']', kMaxFormBytes - 1) + 1);
        }
        return split_escaped(tree_.storage.emplace_back(text), ']');
    }

    bool full() const { return count_ >= kMaxFormElements || bytes_ > kMaxFormBytes; }

    void attempt(const Statement& statement, void (Parser::*reader)(const Statement&)) {
        if (statement.type.empty() || full()) return;
        ++count_;
        try {
            (this->*reader)(statement);
        } catch (const DecodeError& error) {
            if (tree_.problems.size() >= kMaxFormProblems) return;
            tree_.problems.push_back(
                fmt::format("{:.40}[{:.80}]: {}", statement.type, statement.body, error.what()));
        }
    }

    void read_header(const Statement& statement) {
        const std::string_view type = statement.type;
        if (type == "formspec_version") tree_.real = (version_ = integer(statement.body)) >= 2;
        if (type == "position") tree_.position = statement.pair();
        if (type == "anchor") tree_.anchor = statement.pair();
        if (type == "padding") tree_.padding = statement.pair();
        if (type == "no_prepend") takes_prepend_ = false;
        if (type == "real_coordinates") tree_.real = is_yes(statement.body);
        if (type != "size") return;
        tree_.size = glm::max(statement.pair(), 0.F);
        tree_.fixed_size = trim(statement.body).ends_with(",true");
    }

    void read(const Statement& statement) {
        const auto& [type, body, arguments] = statement;
        if (type == "formspec_version") {
            version_ = integer(body);
        } else if (type == "real_coordinates") {
            real_ = is_yes(body);
        } else if (type == "allow_close") {
            tree_.may_close = is_yes(body);
        } else if (type == "container") {
            open_container(offset_ + statement.pair(), nullptr);
        } else if (type == "container_end" || type == "scroll_container_end") {
            close_container(type != "container_end");
        } else if (type == "style" || type == "style_type") {
            sheet_.add(arguments, type == "style_type");
        } else if (type == "tableoptions" || type == "tablecolumns") {
            (type == "tableoptions" ? table_options_ : table_columns_) = body;
        } else if (type == "scrollbaroptions") {
            for (const std::string_view option : arguments) read_scroll_option(option);
        } else if (type == "field_close_on_enter" || type == "field_enter_after_edit") {
            // The second concerns only the text dialog of a telephone.
            statement.expect(2, 2, version_);
            if (type == "field_close_on_enter")
                tree_.closes_on_enter[arguments[0]] = is_yes(arguments[1]);
        } else if (type == "set_focus") {
            statement.expect(1, 2, version_);
            tree_.focus = arguments[0];
            tree_.forces_focus = arguments.size() > 1 && is_yes(arguments[1]);
        } else if (type == "listring") {
            read_ring(statement);
        } else if (type == "listcolors") {
            read_list_colours(statement);
        } else if (type == "bgcolor") {
            read_background_colours(statement);
        } else if (std::ranges::count(kHeader, type) != 0) {
            throw DecodeError("it belongs nearer to the start of the form");
        } else {
            add(read_element(type, arguments, real_, version_));
        }
    }

    void open_container(glm::vec2 offset, std::vector<Element>* list) {
        if (containers_.size() == kMaxContainerDepth) throw DecodeError("it is nested too deeply");
        containers_.push_back(
            {std::exchange(offset_, offset), list ? std::exchange(list_, list) : nullptr});
    }

    void close_container(bool scrolls) {
        if (containers_.empty() || (containers_.back().outer_list != nullptr) != scrolls)
            throw DecodeError("no such container is open");
        offset_ = containers_.back().outer_offset;
        if (scrolls) list_ = containers_.back().outer_list;
        containers_.pop_back();
    }

    void read_scroll_option(std::string_view option) {
        using enum ScrollOptions::Arrows;
        const auto [key, text] = split_option(option);
        const int value = integer(text);
        if (key == "min") scroll_.min = value;
        if (key == "max") scroll_.max = value;
        if (key == "smallstep") scroll_.small_step = value < 0 ? ScrollOptions().small_step : value;
        if (key == "largestep") scroll_.large_step = value < 0 ? ScrollOptions().large_step : value;
        if (key == "thumbsize") scroll_.thumb = std::max(value, 1);
        if (key == "arrows")
            scroll_.arrows = trim(text) == "show" ? shown : trim(text) == "hide" ? hidden : if_room;
    }

    std::string_view inventory(std::string_view location) const {
        return location == "context" || location == "current_name" ? context_ : location;
    }

    void read_ring(const Statement& statement) {
        if (statement.arguments.size() == 2) {
            return tree_.ring.push_back({std::string(inventory(statement.arguments[0])),
                                         std::string(statement.arguments[1])});
        }
        if (!statement.body.empty() || lists_.size() < 2) throw DecodeError("it names no lists");
        for (const auto& [location, list] : {lists_.end()[-2], lists_.back()}) {
            tree_.ring.push_back({std::string(location), std::string(list)});
            bytes_ += location.size() + list.size();
        }
    }

    void read_list_colours(const Statement& statement) {
        statement.expect(statement.arguments.size() == 4 ? 5 : 2, 5, version_);
        statement.colour(0, tree_.slot_colour);
        statement.colour(1, tree_.slot_hover_colour);
        if (statement.arguments.size() > 2) {
            if (const auto border = media::parse_colour(statement.arguments[2]))
                tree_.slot_border = border;
        }
        statement.colour(3, tree_.tip_colour);
        statement.colour(4, tree_.tip_ink);
    }

    void read_background_colours(const Statement& statement) {
        statement.expect(1, version_ < 3 ? 2 : 3, version_);
        statement.colour(0, tree_.colour);
        statement.colour(2, tree_.screen_colour);
        if (statement.arguments.size() < 2) return;
        const std::string_view where = statement.arguments[1];
        if (where.empty() && version_ >= 3) return;
        tree_.fills_screen = where == "both" || is_yes(where);
        tree_.fills_form = where != "neither" && !is_yes(where);
    }

    std::string_view resolve(std::string_view value) {
        if (!source_.metadata || !value.starts_with("${") || !value.ends_with('}')) return value;
        return tree_.storage.emplace_back(source_.metadata(value.substr(2, value.size() - 3)));
    }

    void add(Element element) {
        const Kind kind = element.kind;
        if (kind == Kind::list && (std::min(element.size->x, element.size->y) <= -1 ||
                                   integer(element.raw("first")) < 0)) {
            throw DecodeError("a number is negative");
        }
        if (kind == Kind::table) {
            element.arguments.emplace_back("options", table_options_);
            element.arguments.emplace_back("columns", table_columns_);
        }
        for (auto& [key, value] : element.arguments) {
            if (key == "value") value = resolve(value);
            if (key == "inventory") value = inventory(value);
            bytes_ += value.size();
        }
        if (kind == Kind::list) lists_.emplace_back(element.raw("inventory"), element.raw("list"));
        if (kind == Kind::field && !element.size) element.row = tree_.rows++;
        element.position += element.offset = offset_;
        element.scroll = scroll_;
        apply_styles(element);
        if (kind == Kind::background) return tree_.backgrounds.push_back(std::move(element));
        list_->push_back(std::move(element));
        if (kind == Kind::scroll_container) open_container({0, 0}, &list_->back().children);
    }

    void apply_styles(Element& element) {
        const Kind kind = element.kind;
        const bool button = kind >= Kind::button && kind <= Kind::item_button;
        element.styles = sheet_.find(parent_type(element), element.type,
                                     kind == Kind::image ? element.raw("texture") : element.name,
                                     button ? kStates : 1);
        Style& style = element.styles[0];
        if (kind == Kind::image_button) {
            for (const auto& [key, state] : {std::pair{"texture", 0}, {"pressed", kPressed}}) {
                if (!element.raw(key).empty())
                    element.styles[state].set(Property::fgimg, element.raw(key));
            }
            if (element.has("noclip")) style.set(Property::noclip, element.raw("noclip"));
            if (element.has("border")) style.set(Property::border, element.raw("border"));
        }
        const bool old_picture = version_ < 3 && (kind == Kind::image || kind == Kind::box);
        element.noclip = kind == Kind::background ||
                         (kind != Kind::scroll_container &&
                          style.flag(Property::noclip, old_picture || kind == Kind::tabheader));
        for (const Style& each : element.styles) bytes_ += each.bytes();
    }

    void sort_by_layer(size_t first) {
        // A scroll container that the prepend left open would move.
        list_ = &tree_.elements;
        containers_.clear();
        std::multimap<int, Element> layers;
        for (size_t i = first; i < list_->size(); ++i)
            layers.emplace(old_layer((*list_)[i].kind), std::move((*list_)[i]));
        for (auto& entry : layers) (*list_)[first++] = std::move(entry.second);
    }

    void add_proceed_button() {
        tree_.elements.push_back({.kind = Kind::button,
                                  .type = "proceed",
                                  .row = tree_.rows,
                                  .arguments = {{"label", "Proceed"}},
                                  .styles = std::vector<Style>(kStates)});
    }

    const Source& source_;
    Tree tree_;
    std::string_view context_ = tree_.storage.emplace_back(source_.context);
    StyleSheet sheet_;
    std::vector<Element>* list_ = &tree_.elements;
    std::vector<Container> containers_;
    glm::vec2 offset_{0};
    int version_ = 1;
    bool real_ = false, takes_prepend_ = true;
    std::string_view table_options_, table_columns_;
    ScrollOptions scroll_;
    std::vector<std::pair<std::string_view, std::string_view>> lists_;
    size_t count_ = 0, bytes_ = 0;
};

}  // namespace

Tree parse(const Source& source) {
    return Parser(source).run();
}

}  // namespace goanna::ui::form
