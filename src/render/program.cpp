#include "render/program.h"

#include "base/error.h"
#include "base/files.h"
#include "base/log.h"
#include "base/text.h"

namespace goanna::render {
namespace {

constexpr size_t kMaxShaderBytes = 1 << 20;
constexpr std::pair<const char*, Unit> kSamplers[] = {
    {"atlas", Unit::atlas},
    {"atlas_index", Unit::atlas_index},
    {"quads", Unit::quads},
    {"shade_map", Unit::shade_map},
    {"shadow_map", Unit::shadow_map},
    {"exposure", Unit::exposure},
    {"cloud_noise", Unit::cloud_noise},
    {"picture_depth", Unit::picture_depth},
};

template <typename GetLog>
std::string info_log(GetLog get_log, GLuint object) {
    char text[1024] = {};
    get_log(object, sizeof text, nullptr, text);
    return log::printable(text);
}

}  // namespace

Program ShaderLibrary::build(const std::string& vertex, const std::string& fragment,
                             const Defines& defines) const {
    Program program;
    const GLuint name = program.name();
    attach(program, GL_VERTEX_SHADER, vertex, defines);
    attach(program, GL_FRAGMENT_SHADER, fragment, defines);
    glLinkProgram(name);
    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        throw Error("the graphics driver cannot link {} with {}: {}", vertex, fragment,
                    info_log(glGetProgramInfoLog, name));
    }
    glUseProgram(name);
    for (const auto& [sampler, unit] : kSamplers) {
        glUniform1i(glGetUniformLocation(name, sampler), static_cast<int>(unit));
    }
    glUniformBlockBinding(name, glGetUniformBlockIndex(name, "Frame"), 0);
    return program;
}

void ShaderLibrary::attach(const Program& program, GLenum stage, const std::string& file,
                           const Defines& defines) const {
    std::string source = "#version 330 core\n";
    source += stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define VARYING out\n"
                                        : "#define VARYING in\n";
    for (const Defines* list : {&common_, &defines}) {
        for (const std::string& define : *list) source += fmt::format("#define {}\n", define);
    }
    source += read("frame.glsl") + read(file);

    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program.name(), shader);
    glDeleteShader(shader);  // it now lasts as long as the program
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        throw Error("the graphics driver cannot compile {}: {}", file,
                    info_log(glGetShaderInfoLog, shader));
    }
}

std::string ShaderLibrary::read(const std::string& file) const {
    const std::string text = read_file(folder_ / file, kMaxShaderBytes);
    std::string source;
    for (const std::string_view line : split(text, '\n')) {
        const bool includes = line.starts_with("#include \"");
        source += includes ? read(std::string(split(line, '"')[1])) : std::string(line);
        source += '\n';
    }
    return source;
}

}  // namespace goanna::render
