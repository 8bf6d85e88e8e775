#pragma once

#include <epoxy/gl.h>

#include <utility>

namespace goanna::render {

/// Owns one OpenGL object.
template <typename Kind>
class GlObject {
public:
    GlObject() : name_(Kind::make()) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~GlObject() { Kind::destroy(name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_;
};

/// libepoxy's functions are pointers that it sets on first use, so these refer to the pointers.
template <auto& Generate, auto& Delete>
struct GeneratedKind {
    static GLuint make() {
        GLuint name = 0;
        Generate(1, &name);
        return name;
    }
    static void destroy(GLuint name) { Delete(1, &name); }
};

struct ProgramKind {
    static GLuint make() { return glCreateProgram(); }
    static void destroy(GLuint name) { glDeleteProgram(name); }
};

using Buffer = GlObject<GeneratedKind<glGenBuffers, glDeleteBuffers>>;
using Texture = GlObject<GeneratedKind<glGenTextures, glDeleteTextures>>;
using VertexArray = GlObject<GeneratedKind<glGenVertexArrays, glDeleteVertexArrays>>;
using Framebuffer = GlObject<GeneratedKind<glGenFramebuffers, glDeleteFramebuffers>>;

/// Each sampler has a texture unit of its own, in every program.
enum class Unit {
    scratch,
    atlas,
    atlas_index,
    quads,
    shade_map,
    shadow_map,
    cloud_noise,
    picture_depth,
    exposure,
};

inline void bind(Unit unit, GLenum target, const Texture& texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<int>(unit));
    glBindTexture(target, texture.name());
}

/// Of the texture that was bound last.
inline void set_sampling(GLenum target, GLint minify, GLint magnify, GLint wrap) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minify);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, magnify);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, wrap);
}

}  // namespace goanna::render
