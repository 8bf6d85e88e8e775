#include "render/overlay_renderer.h"

#include <backends/imgui_impl_opengl3.h>

#include "base/error.h"

namespace goanna::render {

OverlayRenderer::OverlayRenderer() {
    glActiveTexture(GL_TEXTURE0);
    if (!ImGui_ImplOpenGL3_Init("#version 330 core"))
        throw Error("cannot load libGL; install libgl1");
    ImGui_ImplOpenGL3_NewFrame();
}

OverlayRenderer::~OverlayRenderer() {
    ImGui_ImplOpenGL3_Shutdown();
}

GLuint OverlayRenderer::texture_of(const media::Picture& picture) {
    Uploaded& uploaded = textures_[picture.image.get()];
    uploaded.used = true;
    if (uploaded.image.expired() || uploaded.revision != picture.revision) {
        const media::Image& image = *picture.image;
        uploaded.image = picture.image;
        uploaded.revision = picture.revision;
        uploaded.bytes = image.pixels.size() * sizeof(Rgba);
        bind(Unit::scratch, GL_TEXTURE_2D, uploaded.texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels.data());
        set_sampling(GL_TEXTURE_2D, GL_LINEAR, picture.smooth ? GL_LINEAR : GL_NEAREST,
                     picture.smooth ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    }
    return uploaded.texture.name();
}

void OverlayRenderer::draw_on_window(ImDrawData& overlay,
                                     std::span<const media::Picture> pictures) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    draw(overlay, pictures);
}

void OverlayRenderer::draw(ImDrawData& overlay, std::span<const media::Picture> pictures) {
    if (overlay.TotalVtxCount == 0) return;
    for (ImDrawList* list : std::span(overlay.CmdLists, overlay.CmdListsCount)) {
        for (ImDrawCmd& command : list->CmdBuffer) {
            const uintptr_t name =
                texture_of(pictures[reinterpret_cast<uintptr_t>(command.TextureId)]);
            command.TextureId = reinterpret_cast<ImTextureID>(name);
        }
    }
    ImGui_ImplOpenGL3_RenderDrawData(&overlay);

    size_t bytes = 0;
    for (const auto& entry : textures_) bytes += entry.second.bytes;
    std::erase_if(textures_, [&](const auto& entry) {
        return entry.second.image.expired() ||
               (!entry.second.used && bytes > kMaxOverlayTextureBytes);
    });
    for (auto& entry : textures_) entry.second.used = false;
}

}  // namespace goanna::render
