#include <png.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "base/error.h"
#include "media/image_codec.h"
#include "media/image_formats.h"

namespace goanna::media {
namespace {

static_assert(sizeof(Rgba) == 4);

/// libpng reports errors by longjmp, so the methods that call setjmp own nothing. Its simplified
/// reader would spare that, but it applies gamma, and textures are meant as stored.
class PngReader {
public:
    explicit PngReader(std::string_view file) : rest_(file) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, on_read);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read_header() {
        if (setjmp(png_jmpbuf(png_))) fail();
        // Skips text and profiles, whose compressed content could be of any size.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
    }

    int width() const { return static_cast<int>(png_get_image_width(png_, info_)); }
    int height() const { return static_cast<int>(png_get_image_height(png_, info_)); }

    void read_pixels(Image& image) {
        if (setjmp(png_jmpbuf(png_))) fail();
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int row = 0; row < passes * image.height; ++row) {
            png_read_row(png_, &image.at(0, row % image.height).r, nullptr);
        }
    }

private:
    [[noreturn]] void fail() const { throw DecodeError("damaged PNG: {}", problem_); }

    static void on_error(png_structp png, png_const_charp message) {
        auto* self = static_cast<PngReader*>(png_get_error_ptr(png));
        std::snprintf(self->problem_, sizeof self->problem_, "%s", message);
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp, png_const_charp) {}
    static void on_read(png_structp png, png_bytep out, size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "the file ends early");
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    char problem_[128] = "";
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
};

std::vector<uint8_t> without_alpha(const Image& image) {
    std::vector<uint8_t> bytes(image.pixels.size() * 3);
    for (size_t i = 0; i < image.pixels.size(); ++i) {
        std::memcpy(&bytes[3 * i], &image.pixels[i], 3);
    }
    return bytes;
}

}  // namespace

Image decode_png(std::string_view file) {
    PngReader reader(file);
    reader.read_header();
    Image image = Image::filled(reader.width(), reader.height());
    reader.read_pixels(image);
    return image;
}

std::string encode_png(const Image& image) {
    const bool opaque = std::ranges::all_of(image.pixels, [](Rgba p) { return p.a == 255; });
    const std::vector<uint8_t> rgb = opaque ? without_alpha(image) : std::vector<uint8_t>();
    const void* pixels = opaque ? static_cast<const void*>(rgb.data()) : image.pixels.data();

    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = image.width;
    png.height = image.height;
    png.format = opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA;
    png.flags = PNG_IMAGE_FLAG_FAST;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string file(size, '\0');
    if (!png_image_write_to_memory(&png, file.data(), &size, 0, pixels, 0, nullptr)) {
        throw Error("cannot encode a PNG of {}x{}: {}", image.width, image.height, png.message);
    }
    file.resize(size);
    return file;
}

}  // namespace goanna::media
