#include "base/encoding.h"

#include <openssl/evp.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include "base/error.h"

namespace goanna {
namespace {

unsigned char* writable(std::string& text) {
    return reinterpret_cast<unsigned char*>(text.data());
}

const unsigned char* readable(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

std::string base64_encode(std::string_view data) {
    std::string text((data.size() + 2) / 3 * 4 + 1, '\0');
    EVP_EncodeBlock(writable(text), readable(data), static_cast<int>(data.size()));
    text.resize((data.size() * 4 + 2) / 3);
    return text;
}

std::string base64_decode(std::string_view text) {
    for (int pad = 0; pad < 2 && text.ends_with('='); ++pad) text.remove_suffix(1);
    if (text.size() % 4 == 1) throw DecodeError("base64 text has an impossible length");

    // OpenSSL wants whole groups, and forgives inner padding and outer blanks, which we do not.
    std::string padded(text);
    padded.append((4 - text.size() % 4) % 4, 'A');
    std::string data(padded.size() / 4 * 3, '\0');
    const int size =
        EVP_DecodeBlock(writable(data), readable(padded), static_cast<int>(padded.size()));
    if (size != static_cast<int>(data.size()) || text.find('=') != std::string_view::npos) {
        throw DecodeError("base64 text has a character outside its alphabet");
    }
    data.resize(text.size() * 3 / 4);
    return data;
}

std::string hex_encode(std::string_view data) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string text;
    for (const char byte : data) {
        text += kDigits[static_cast<unsigned char>(byte) >> 4];
        text += kDigits[byte & 15];
    }
    return text;
}

std::string sha1(std::string_view data) {
    std::string digest(SHA_DIGEST_LENGTH, '\0');
    SHA1(readable(data), data.size(), writable(digest));
    return digest;
}

std::string random_bytes(size_t count) {
    std::string data(count, '\0');
    if (RAND_bytes(writable(data), static_cast<int>(count)) != 1) {
        throw Error("the system gave no random numbers");
    }
    return data;
}

}  // namespace goanna
