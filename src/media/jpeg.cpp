#include <csetjmp>
#include <cstdio>

// Needs FILE and size_t declared first.
#include <jpeglib.h>

#include "base/error.h"
#include "media/image_formats.h"

namespace goanna::media {
namespace {

/// libjpeg's errors leave by longjmp, so the methods that call setjmp own nothing.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.output_message = [](j_common_ptr) {};
        progress_.progress_monitor = on_progress;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    void read_header(std::string_view file) {
        if (setjmp(escape_)) fail();
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        jpeg_read_header(&jpeg_, TRUE);
    }

    int width() const { return static_cast<int>(jpeg_.image_width); }
    int height() const { return static_cast<int>(jpeg_.image_height); }

    void read_pixels(Image& image) {
        if (setjmp(escape_)) fail();
        jpeg_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        for (int y = 0; y < image.height; ++y) {
            JSAMPROW row = &image.at(0, y).r;
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
    }

private:
    [[noreturn]] void fail() const { throw DecodeError("damaged JPEG: {}", problem_); }

    static void on_error(j_common_ptr jpeg) {
        auto* self = static_cast<JpegReader*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self->problem_);
        std::longjmp(self->escape_, 1);
    }
    static void on_progress(j_common_ptr jpeg) {
        auto* self = static_cast<JpegReader*>(jpeg->client_data);
        if (self->jpeg_.input_scan_number <= kMaxJpegScans) return;
        std::snprintf(self->problem_, sizeof self->problem_, "over %d scans", kMaxJpegScans);
        std::longjmp(self->escape_, 1);
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    char problem_[JMSG_LENGTH_MAX] = "";
};

}  // namespace

Image decode_jpeg(std::string_view file) {
    JpegReader reader;
    reader.read_header(file);
    Image image = Image::filled(reader.width(), reader.height());
    reader.read_pixels(image);
    return image;
}

}  // namespace goanna::media
