#pragma once

// SRP-6a (RFC 5054) as Luanti uses it: SHA-256, the 2048-bit group, and numbers as big-endian
// bytes without leading zeros.

#include <string>
#include <string_view>

namespace goanna::net {

/// What a server stores for a new account.
std::string srp_verifier(std::string_view name, std::string_view password, std::string_view salt);

/// What stands for the password of an account that is older than SRP.
std::string legacy_password(std::string_view name, std::string_view password);

/// The client's side of one login.
class SrpClient {
public:
    /// `secret` is 32 random bytes, used once.
    SrpClient(std::string name, std::string password, std::string secret);

    /// A.
    const std::string& public_key() const { return public_key_; }
    /// M, from the server's salt and B. Throws DecodeError if B is one that SRP forbids.
    std::string proof(std::string_view salt, std::string_view server_key) const;

private:
    std::string name_, password_, secret_, public_key_;
};

}  // namespace goanna::net
