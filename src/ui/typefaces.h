#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "ui/fonts.h"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace goanna::ui {

/// Finds and opens font files. Arimo and Cousine are preferred, since games lay out for them.
class Typefaces {
public:
    /// Throws Error.
    Typefaces();

    /// The face of that style. Throws Error if the system has no font.
    FT_FaceRec_* main(Font style);
    /// The same, or one that has the letter if that does not.
    FT_FaceRec_* having(Font style, char32_t letter);
    bool replace(Font style, std::shared_ptr<const std::string> file);

private:
    using Face = std::shared_ptr<FT_FaceRec_>;
    static constexpr int kStyles = 8;

    FT_FaceRec_* find(Font style, char32_t letter);

    std::shared_ptr<FT_LibraryRec_> library_;
    std::map<std::pair<std::string, int>, Face> files_;
    std::array<FT_FaceRec_*, kStyles> installed_{};
    std::array<Face, kStyles> replaced_;
    /// Letters of one script lie together, and asking the system is slow.
    std::map<std::pair<int, char32_t>, FT_FaceRec_*> by_block_;
};

}  // namespace goanna::ui
