#include "ui/text_field.h"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <cmath>
#include <optional>
#include <utility>

#include "ui/imgui_types.h"

namespace goanna::ui {
namespace {

constexpr Rgba kSelection{90, 140, 220, 140};

struct Edit {
    /// To put in place of what ImGui holds, with the cursor behind it.
    std::optional<std::string> text;
};

int adjust(ImGuiInputTextCallbackData* data) {
    if (data->EventFlag != ImGuiInputTextFlags_CallbackAlways) return 0;
    std::optional<std::string>& text = static_cast<Edit*>(data->UserData)->text;
    if (text) {
        data->DeleteChars(0, data->BufTextLen);
        data->InsertChars(0, text->c_str());
        data->CursorPos = data->SelectionStart = data->SelectionEnd = data->BufTextLen;
        text.reset();
    }
    if (const int excess = data->BufTextLen - static_cast<int>(kMaxFieldBytes); excess > 0)
        data->DeleteChars(kMaxFieldBytes, excess);
    return 0;
}

}  // namespace

void TextField::set(std::string new_text) {
    text = std::move(new_text);
    replaced = true;
}

void TextField::drop_focus() {
    ImGui::ClearActiveID();
}

TextField::Outcome TextField::show(Screen& screen, Rect rect, Font font, Rgba colour) {
    ImGui::PushID(this);
    const ImGuiID id = ImGui::GetID("##text");
    ImGuiContext& context = *ImGui::GetCurrentContext();
    const bool had_focus = context.ActiveId == id;
    // Left to ImGui, Enter would give up the keyboard and Escape would undo the typing.
    for (const Key key : {Key::escape, Key::tab, Key::enter, Key::keypad_enter})
        context.IO.KeysDownDuration[static_cast<int>(key)] = -1;
    Edit edit;
    if (std::exchange(replaced, false) || (wants_focus && !had_focus)) edit.text = text;
    const bool activates = std::exchange(wants_focus, false) && !had_focus;

    ImGui::PushFont(screen.editing_font(font, text));
    const float margin = std::round(font.pixels / 4.F);
    const float top = std::floor((rect.height() - ImGui::GetFontSize()) / 2);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {margin, std::max(top, 0.F)});
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(colour));
    ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, to_imgui(kSelection));
    const ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackAlways |
                                      (kind == Kind::password ? ImGuiInputTextFlags_Password : 0);
    const auto run_editor = [&] {
        ImGui::SetCursorScreenPos(to_imgui(rect.min));
        ImGui::SetNextItemWidth(std::max(rect.width(), 1.F));
        return ImGui::InputText("##text", &text, flags, adjust, &edit);
    };
    if (activates || (had_focus && edit.text)) {
        // ImGui loses the keys of a frame that activates or refills a field, so that comes first.
        const ImVector<ImWchar> typed = std::exchange(context.IO.InputQueueCharacters, {});
        context.ActiveIdIsJustActivated = true;
        context.NavActivateInputId = id;
        ImGui::PushStyleColor(ImGuiCol_Text, 0);
        run_editor();
        ImGui::PopStyleColor();
        context.NavActivateInputId = 0;
        context.ActiveIdIsJustActivated = false;
        context.IO.InputQueueCharacters = typed;
    }
    Outcome outcome;
    outcome.changed = run_editor();
    outcome.focused = context.ActiveId == id;
    outcome.entered = had_focus && screen.events().enter();
    ImGui::PopStyleColor(3);
    ImGui::PopStyleVar();
    ImGui::PopFont();
    ImGui::PopID();
    return outcome;
}

}  // namespace goanna::ui
