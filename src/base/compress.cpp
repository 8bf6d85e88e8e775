#include "base/compress.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

#include "base/error.h"

namespace goanna {
namespace {

constexpr size_t kFirstOutputBytes = 20 << 10;  // a map block without metadata fits
constexpr int kZstdLevel = 3;

/// Grows to one byte past the limit, so that a full buffer at that size proves an excess.
void grow(std::string& out, size_t limit) {
    out.resize(std::min(std::max(out.size() * 2, kFirstOutputBytes), limit + 1));
}

void check_limit(size_t size, size_t limit) {
    if (size > limit) throw DecodeError("compressed data expands past its limit, {} bytes", limit);
}

}  // namespace

std::string zlib_compress(std::string_view data) {
    uLongf size = compressBound(data.size());
    std::string out(size, '\0');
    if (compress(reinterpret_cast<Bytef*>(out.data()), &size,
                 reinterpret_cast<const Bytef*>(data.data()), data.size()) != Z_OK) {
        throw std::bad_alloc();
    }
    out.resize(size);
    return out;
}

std::string zstd_compress(std::string_view data) {
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
        ZSTD_createCCtx(), ZSTD_freeCCtx);
    std::string out(ZSTD_compressBound(data.size()), '\0');
    const size_t size = ZSTD_compressCCtx(context.get(), out.data(), out.size(), data.data(),
                                          data.size(), kZstdLevel);
    if (ZSTD_isError(size)) throw std::bad_alloc();
    out.resize(size);
    out.shrink_to_fit();
    return out;
}

std::string zlib_decompress(std::string_view data, size_t limit) {
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = data.size();

    std::string out;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        if (stream.total_out == out.size()) grow(out, limit);
        stream.next_out = reinterpret_cast<Bytef*>(out.data()) + stream.total_out;
        stream.avail_out = out.size() - stream.total_out;
        status = inflate(&stream, Z_NO_FLUSH);
        check_limit(stream.total_out, limit);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw DecodeError("bad zlib data: {}", stream.msg ? stream.msg : "it is cut short");
        }
    }
    out.resize(stream.total_out);
    return out;
}

std::string zstd_decompress(std::string_view data, size_t limit) {
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
        ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_only);

    std::string out;
    ZSTD_inBuffer input{data.data(), data.size(), 0};
    ZSTD_outBuffer output{};
    for (size_t status = 1; status != 0;) {
        if (output.pos == out.size()) grow(out, limit);
        output.dst = out.data();
        output.size = out.size();
        status = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(status)) throw DecodeError("bad zstd data: {}", ZSTD_getErrorName(status));
        check_limit(output.pos, limit);
        if (status != 0 && input.pos == input.size && output.pos < output.size) {
            throw DecodeError("bad zstd data: it is cut short");
        }
    }
    out.resize(output.pos);
    return out;
}

}  // namespace goanna
