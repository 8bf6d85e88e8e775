#include "client/pointer_shape.h"

#include <utility>

#include <SDL.h>
#include <imgui.h>

namespace goanna::client {

void PointerShape::follow() {
    const ImGuiMouseCursor wanted = ImGui::GetMouseCursor();
    if (std::exchange(shown_, wanted) == wanted) return;
    std::shared_ptr<SDL_Cursor>& cursor = cursors_[wanted];
    if (!cursor) {
        cursor.reset(
            SDL_CreateSystemCursor(wanted == ImGuiMouseCursor_TextInput ? SDL_SYSTEM_CURSOR_IBEAM
                                   : wanted == ImGuiMouseCursor_Hand    ? SDL_SYSTEM_CURSOR_HAND
                                                                        : SDL_SYSTEM_CURSOR_ARROW),
            SDL_FreeCursor);
    }
    SDL_SetCursor(cursor.get());
}

}  // namespace goanna::client
