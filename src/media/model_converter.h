#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>

namespace goanna::media {

/// The child limits its own processor time and memory too.
constexpr std::chrono::milliseconds kMaxConversionTime{20'000};

/// goanna-model, beside the running program or where it is installed.
std::filesystem::path model_converter();

/// Has a child process turn a model file, whose format is named as its extension is, into what
/// decode_model() reads. The child may have been taken over by the file, so its output is
/// untrusted. Waits for it. Throws Error.
std::string convert_model(std::string_view file, std::string_view format,
                          const std::filesystem::path& converter = model_converter(),
                          std::chrono::milliseconds time_limit = kMaxConversionTime);

}  // namespace goanna::media
