#include "ui/form/editor.h"

#include <cmath>
#include <cstring>

#include "ui/text_field.h"

#define STB_TEXTEDIT_CHARTYPE char32_t
#include <stb_textedit.h>

namespace goanna::ui::form {

struct Editor::State {
    char32_t shown(int index) const { return shape.hidden ? U'*' : letters[index]; }

    float advance(int index) const {
        const char32_t code = shown(index);
        return code == U'\n' ? 0 : fonts.glyph(shape.font, std::max(code, U' ')).advance;
    }

    /// Spaces may hang over the edge.
    void wrap() {
        rows.clear();
        Row row, to_gap;
        const auto finish = [&](Row done) {
            done.left = std::floor(std::max(shape.width - done.width, 0.F) * shape.justify);
            rows.push_back(done);
            row = {done.start + done.count, row.count - done.count, 0, row.width - done.width};
            to_gap = {};
        };
        for (int i = 0; i < std::ssize(letters); ++i) {
            const float step = advance(i);
            while (shape.multiline && letters[i] > U' ' && row.count > 0 &&
                   row.width + step > shape.width)
                finish(to_gap.count > 0 ? to_gap : row);
            ++row.count;
            row.width += step;
            if (letters[i] == U' ') to_gap = row;
            if (letters[i] == U'\n') finish(row);
        }
        finish(row);
    }

    int row_of(int index) const {
        return std::ranges::upper_bound(rows, index, {}, &Row::start) - rows.begin() - 1;
    }

    void describe_row(StbTexteditRow* out, int start) const {
        const Row& row = rows[row_of(start)];
        *out = {row.left, row.left + row.width, line, 0, line, row.count};
    }

    int insert(int at, const char32_t* added, int count) {
        letters.insert(at, added, count);
        return 1;
    }

    Fonts& fonts;
    Shape shape;
    float line = fonts.line_height(shape.font);
    std::u32string letters;
    std::vector<Row> rows;
    STB_TexteditState edit;
};

}  // namespace goanna::ui::form

#define STB_TEXTEDIT_STRING goanna::ui::form::Editor::State
#define STB_TEXTEDIT_STRINGLEN(state) static_cast<int>((state)->letters.size())
#define STB_TEXTEDIT_LAYOUTROW(row, state, start) (state)->describe_row(row, start)
#define STB_TEXTEDIT_GETWIDTH(state, start, index) (state)->advance((start) + (index))
#define STB_TEXTEDIT_GETCHAR(state, index) (state)->letters[index]
#define STB_TEXTEDIT_DELETECHARS(state, at, count) (state)->letters.erase(at, count)
#define STB_TEXTEDIT_INSERTCHARS(state, at, added, count) (state)->insert(at, added, count)
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1)
#define STB_TEXTEDIT_NEWLINE U'\n'
#define STB_TEXTEDIT_IS_SPACE(code) ((code) <= U' ')
#define STB_TEXTEDIT_K_LEFT 1
#define STB_TEXTEDIT_K_RIGHT 2
#define STB_TEXTEDIT_K_UP 3
#define STB_TEXTEDIT_K_DOWN 4
#define STB_TEXTEDIT_K_PGUP 5
#define STB_TEXTEDIT_K_PGDOWN 6
#define STB_TEXTEDIT_K_LINESTART 7
#define STB_TEXTEDIT_K_LINEEND 8
#define STB_TEXTEDIT_K_TEXTSTART 9
#define STB_TEXTEDIT_K_TEXTEND 10
#define STB_TEXTEDIT_K_DELETE 11
#define STB_TEXTEDIT_K_BACKSPACE 12
#define STB_TEXTEDIT_K_UNDO 13
#define STB_TEXTEDIT_K_REDO 14
#define STB_TEXTEDIT_K_WORDLEFT 15
#define STB_TEXTEDIT_K_WORDRIGHT 16
#define STB_TEXTEDIT_K_SHIFT 32
#define STB_TEXTEDIT_IMPLEMENTATION
#include <stb_textedit.h>

namespace goanna::ui::form {
namespace {

std::string to_utf8(std::u32string_view letters) {
    std::string text;
    for (const char32_t code : letters) {
        const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        text += static_cast<char>((more > 0 ? 0xff80 >> more : 0) | code >> 6 * more);
        for (int i = more - 1; i >= 0; --i)
            text += static_cast<char>(0x80 | (code >> 6 * i & 0x3f));
    }
    return text;
}

/// Leaves out control characters. In one line, a newline becomes a space.
std::u32string to_letters(std::string_view text, bool multiline, size_t most) {
    std::u32string letters;
    while (!text.empty() && letters.size() < most) {
        const char32_t code = take_letter(text);
        if (code >= U' ' || code == U'\t' || code == U'\n')
            letters += code == U'\n' && !multiline ? U' ' : code;
    }
    return letters;
}

}  // namespace

Editor::Editor(Fonts& fonts, Shape shape, std::string_view text) : state_(new State{fonts, shape}) {
    // What the server sent must return whole, however long.
    state_->letters = to_letters(text, shape.multiline, SIZE_MAX);
    stb_textedit_initialize_state(&state_->edit, !shape.multiline);
    if (!shape.multiline) state_->edit.cursor = state_->letters.size();
    state_->wrap();
}

Editor::~Editor() = default;

std::string Editor::text() const {
    return to_utf8(state_->letters);
}

void Editor::type(std::string_view text) {
    State& state = *state_;
    stb_textedit_cut(&state, &state.edit);
    const size_t room = kMaxFieldBytes - std::min(kMaxFieldBytes, state.letters.size());
    std::u32string added = to_letters(text, state.shape.multiline, room);
    if (!added.empty()) stb_textedit_paste(&state, &state.edit, added.data(), added.size());
    state.wrap();
}

bool Editor::press(Key key, bool shift, bool ctrl, int page) {
    State& state = *state_;
    const auto send = [&](int code, bool extend) {
        stb_textedit_key(&state, &state.edit, code | extend * STB_TEXTEDIT_K_SHIFT);
    };
    // The library's own moves between rows know only of newlines.
    const glm::vec2 at = cursor() + glm::vec2(0, state.line / 2);
    switch (key) {
        case Key::left:
            send(ctrl ? STB_TEXTEDIT_K_WORDLEFT : STB_TEXTEDIT_K_LEFT, shift);
            break;
        case Key::right:
            send(ctrl ? STB_TEXTEDIT_K_WORDRIGHT : STB_TEXTEDIT_K_RIGHT, shift);
            break;
        case Key::home:
            ctrl ? send(STB_TEXTEDIT_K_TEXTSTART, shift) : point({-1, at.y}, shift);
            break;
        case Key::end:
            ctrl ? send(STB_TEXTEDIT_K_TEXTEND, shift) : point({INFINITY, at.y}, shift);
            break;
        case Key::up:
        case Key::down:
        case Key::page_up:
        case Key::page_down: {
            if (!state.shape.multiline) return false;
            const int rows = key == Key::up || key == Key::down ? 1 : page;
            point(at + glm::vec2(
                           0, (key == Key::up || key == Key::page_up ? -rows : rows) * state.line),
                  shift);
            break;
        }
        case Key::backspace:
        case Key::del:
            if (ctrl && !STB_TEXT_HAS_SELECTION(&state.edit))
                send(key == Key::del ? STB_TEXTEDIT_K_WORDRIGHT : STB_TEXTEDIT_K_WORDLEFT, true);
            send(key == Key::del ? STB_TEXTEDIT_K_DELETE : STB_TEXTEDIT_K_BACKSPACE, false);
            break;
        case Key::a:
            send(STB_TEXTEDIT_K_TEXTSTART, false);
            send(STB_TEXTEDIT_K_TEXTEND, true);
            break;
        case Key::y:
        case Key::z:
            send(key == Key::y || shift ? STB_TEXTEDIT_K_REDO : STB_TEXTEDIT_K_UNDO, false);
            break;
        default:
            return false;
    }
    stb_textedit_clamp(&state, &state.edit);
    state.wrap();
    return true;
}

void Editor::point(glm::vec2 at, bool extend) {
    State& state = *state_;
    const int index = std::clamp<float>(at.y / state.line, 0, state.rows.size() - 1);
    const Row& row = state.rows[index];
    // Behind the last letter of a row is already the next row.
    if (index + 1 < std::ssize(state.rows))
        at.x = std::min(at.x, row.left + row.width - state.advance(row.start + row.count - 1));
    const int anchor =
        STB_TEXT_HAS_SELECTION(&state.edit) ? state.edit.select_start : state.edit.cursor;
    stb_textedit_click(&state, &state.edit, at.x, (index + 0.5F) * state.line);
    if (extend) state.edit.select_start = anchor;
}

void Editor::select_word() {
    STB_TexteditState& edit = state_->edit;
    edit.select_start = edit.cursor;
    while (edit.select_start > 0 && letter(edit.select_start - 1) > U' ') --edit.select_start;
    while (edit.cursor < std::ssize(state_->letters) && letter(edit.cursor) > U' ') ++edit.cursor;
    edit.select_end = edit.cursor;
}

std::string Editor::selected() const {
    const auto [from, to] = std::minmax(state_->edit.select_start, state_->edit.select_end);
    return from == to ? "" : to_utf8(std::u32string_view(state_->letters).substr(from, to - from));
}

void Editor::adopt(const Editor& other) {
    state_->letters = other.state_->letters;
    state_->edit = other.state_->edit;
    state_->wrap();
}

const std::vector<Editor::Row>& Editor::rows() const {
    return state_->rows;
}

char32_t Editor::letter(int index) const {
    return state_->shown(index);
}

float Editor::advance(int index) const {
    return state_->advance(index);
}

bool Editor::is_selected(int index) const {
    return (index >= state_->edit.select_start) != (index >= state_->edit.select_end);
}

glm::vec2 Editor::cursor() const {
    const int index = state_->row_of(state_->edit.cursor);
    glm::vec2 at(rows()[index].left, index * state_->line);
    for (int i = rows()[index].start; i < state_->edit.cursor; ++i) at.x += advance(i);
    return at;
}

}  // namespace goanna::ui::form
