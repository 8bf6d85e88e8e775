#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace goanna {

/// A failure to show to the user: one line that names the cause and, where there is one, a remedy.
class Error : public std::runtime_error {
public:
    template <typename... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Untrusted bytes were not what their format requires.
class DecodeError : public Error {
public:
    using Error::Error;
};

}  // namespace goanna
