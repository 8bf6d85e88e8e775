#pragma once

#include <memory>
#include <string>
#include <vector>

#include "ui/events.h"
#include "ui/fonts.h"

namespace goanna::ui::form {

/// Text with a cursor, a selection and undo. It rests on stb_textedit, as Dear ImGui's fields do,
/// which can neither wrap nor align. Points are in pixels from the text's top left corner.
class Editor {
public:
    struct Shape {
        Font font;
        float width = 0;
        bool multiline = false, hidden = false;
        /// 0 is left and 1 is right.
        float justify = 0;
    };

    struct Row {
        /// In letters. A newline is the last of its row.
        int start = 0, count = 0;
        float left = 0, width = 0;
    };

    /// The cursor starts behind a single line, and in front of several.
    Editor(Fonts& fonts, Shape shape, std::string_view text);
    ~Editor();

    std::string text() const;
    /// Replaces the selection, as far as kMaxFieldBytes letters allow.
    void type(std::string_view text);
    /// Returns whether it had a use for the key. `page` is in rows.
    bool press(Key key, bool shift, bool ctrl, int page);
    void point(glm::vec2 at, bool extend);
    void select_word();
    std::string selected() const;
    /// Takes over the text, the cursor and what can be undone.
    void adopt(const Editor& other);

    const std::vector<Row>& rows() const;
    /// As it is shown.
    char32_t letter(int index) const;
    float advance(int index) const;
    bool is_selected(int index) const;
    /// The top of the cursor.
    glm::vec2 cursor() const;

    struct State;

private:
    std::unique_ptr<State> state_;
};

}  // namespace goanna::ui::form
