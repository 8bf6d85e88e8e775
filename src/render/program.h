#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "render/gl_objects.h"

namespace goanna::render {

using Program = GlObject<ProgramKind>;

/// Builds programs from a folder of shaders. Each starts with frame.glsl, and may name more files
/// in `#include "file"` lines.
class ShaderLibrary {
public:
    using Defines = std::vector<std::string>;

    ShaderLibrary(std::filesystem::path folder, Defines common)
        : folder_(std::move(folder)), common_(std::move(common)) {}

    /// With its samplers bound to their Units. Throws Error.
    Program build(const std::string& vertex, const std::string& fragment,
                  const Defines& defines = {}) const;

private:
    void attach(const Program& program, GLenum stage, const std::string& file,
                const Defines& defines) const;
    std::string read(const std::string& file) const;

    std::filesystem::path folder_;
    Defines common_;
};

}  // namespace goanna::render
