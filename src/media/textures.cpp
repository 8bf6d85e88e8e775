#include "media/textures.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "media/image_codec.h"
#include "media/modifiers.h"

namespace goanna::media {
namespace {

/// What any step costs, however small its image.
constexpr size_t kStepWork = 256;

/// Splits off the text before the first '^' that is neither escaped nor in parentheses.
std::string_view take_part(std::string_view& text) {
    int depth = 0;
    size_t end = 0;
    for (; end < text.size() && (text[end] != '^' || depth > 0); ++end) {
        if (text[end] == '\\') {
            ++end;
        } else if (text[end] == '(') {
            ++depth;
        } else if (text[end] == ')' && --depth < 0) {
            break;
        }
    }
    if (depth != 0) throw DecodeError("its parentheses do not pair up");
    const std::string_view part = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return part;
}

}  // namespace

/// One expression, with those nested in it.
class Textures::Evaluation final : public Workshop {
public:
    explicit Evaluation(Textures& textures) : textures_(textures) {}

    Image nested(std::string_view expression) override {
        if (++depth_ > kMaxTextureNesting) {
            throw DecodeError("it nests deeper than {}", kMaxTextureNesting);
        }
        spend(expression.size());
        Image image;
        while (!expression.empty()) {
            apply(take_part(expression), image);
            spend(image.pixels.size());
        }
        --depth_;
        return image.pixels.empty() ? Image::filled(1, 1) : image;
    }

    void spend(size_t pixels) override {
        const uint64_t work = std::min<uint64_t>(pixels + kStepWork, textures_.work_left_);
        textures_.work_left_ -= work;
        spent_ += work;
        if (textures_.work_left_ == 0) throw DecodeError("the textures take too much work in all");
        if (spent_ > kMaxWorkPerTexture) throw DecodeError("it takes too much work");
    }

private:
    void apply(std::string_view part, Image& image) {
        if (part.empty()) return;
        if (part.front() == '[') {
            modify(part.substr(1), image);
        } else if (part.front() == '(' && part.back() == ')') {
            overlay(image, nested(part.substr(1, part.size() - 2)), *this);
        } else {
            overlay(image, file(part), *this);
        }
    }

    void modify(std::string_view text, Image& image) {
        // This one name has no colon after it.
        constexpr std::string_view kTransform = "transform";
        const std::string_view name =
            text.starts_with(kTransform) ? kTransform : text.substr(0, text.find_first_of(":{"));
        text.remove_prefix(name.size());
        if (text.starts_with(':')) text.remove_prefix(1);

        std::optional<NamedModifier> modifier = find_layout_modifier(name);
        if (!modifier) modifier = find_colour_modifier(name);
        if (image.pixels.empty() && (!modifier || modifier->needs_image)) {
            throw DecodeError("[{:.40} has no image to work on", name);
        }
        if (!modifier) return textures_.warn(name, "this modifier is not supported");
        Arguments arguments(text);
        modifier->apply(image, arguments, *this);
    }

    Image file(std::string_view name) {
        auto& decoded = textures_.decoded_;
        if (const auto found = decoded.find(name); found != decoded.end()) return found->second;
        Image image = decode(name);
        spend(image.pixels.size());
        if (textures_.decoded_pixels_ + image.pixels.size() > kMaxDecodedPixels) {
            decoded.clear();
            textures_.decoded_pixels_ = 0;
        }
        if (image.pixels.size() <= kMaxDecodedPixels && textures_.library_.find(name)) {
            textures_.decoded_pixels_ += image.pixels.size();
            decoded.emplace(name, image);
        }
        return image;
    }

    Image decode(std::string_view name) {
        const std::string* content = textures_.library_.find(name);
        if (content == nullptr) {
            ++textures_.misses_;
            textures_.warn(name, "the server has no such file");
            return placeholder_image();
        }
        spend(content->size());
        try {
            return decode_image(*content);
        } catch (const DecodeError& error) {
            textures_.warn(name, error.what());
        }
        spend(kMaxImagePixels);  // it may have failed at its last row
        return placeholder_image();
    }

    Textures& textures_;
    int depth_ = 0;
    uint64_t spent_ = 0;
};

Image placeholder_image() {
    constexpr int kSize = 16;
    Image image = Image::filled(kSize, kSize);
    for (int y = 0; y < kSize; ++y) {
        for (int x = 0; x < kSize; ++x) {
            image.at(x, y) = (x + y) % 8 < 4 ? Rgba{196, 72, 168} : Rgba{56, 48, 64};
        }
    }
    return image;
}

Image Textures::evaluate(std::string_view expression) {
    try {
        return Evaluation(*this).nested(expression);
    } catch (const DecodeError& error) {
        warn(expression, error.what());
        return placeholder_image();
    }
}

void Textures::warn(std::string_view texture, std::string_view problem) {
    if (warned_.size() == kMaxTextureWarnings) return;
    const auto [line, fresh] = warned_.insert(fmt::format("texture {:.160}: {}", texture, problem));
    if (fresh) log::warning("{}", *line);
}

}  // namespace goanna::media
