#pragma once

// OpenSSL has deprecated its SRP, but that is still a copy of RFC 5054's group that is not ours.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/bn.h>
#include <openssl/sha.h>
#include <openssl/srp.h>

#include <memory>
#include <string>
#include <vector>

namespace goanna::net {

/// The server's side of SRP-6a, which knows the verifier and never the password.
class SrpServer {
public:
    static std::string prime() { return bytes(group()->N); }

    static std::string hash(const std::string& text) {
        std::string digest(SHA256_DIGEST_LENGTH, '\0');
        SHA256(reinterpret_cast<const uint8_t*>(text.data()), text.size(),
               reinterpret_cast<uint8_t*>(digest.data()));
        return digest;
    }

    /// g^exponent.
    std::string generate(const std::string& exponent) {
        return bytes(apply(BN_mod_exp, group()->g, number(exponent)));
    }

    /// B = k v + g^b.
    std::string public_key(const std::string& verifier) {
        const BIGNUM* k = number(hash(prime() + pad("\2")));
        return bytes(
            apply(BN_mod_add, apply(BN_mod_mul, k, number(verifier)), number(generate(secret))));
    }

    /// M, from S = (A v^u)^b.
    std::string expected_proof(const std::string& name, const std::string& salt,
                               const std::string& verifier, const std::string& client_key) {
        const std::string key = public_key(verifier);
        const BIGNUM* u = number(hash(pad(client_key) + pad(key)));
        const BIGNUM* base =
            apply(BN_mod_mul, number(client_key), apply(BN_mod_exp, number(verifier), u));
        const std::string session_key = hash(bytes(apply(BN_mod_exp, base, number(secret))));
        std::string mixed = hash(prime());
        for (size_t i = 0; i < mixed.size(); ++i) mixed[i] ^= hash("\2")[i];
        return hash(mixed + hash(name) + salt + client_key + key + session_key);
    }

    std::string secret = "the server's secret";

private:
    static const SRP_gN* group() { return SRP_get_default_gN("2048"); }
    static std::string pad(const std::string& text) {
        return std::string(256 - text.size(), '\0') + text;
    }
    static std::string bytes(const BIGNUM* value) {
        std::string text(BN_num_bytes(value), '\0');
        BN_bn2bin(value, reinterpret_cast<uint8_t*>(text.data()));
        return text;
    }

    BIGNUM* number(const std::string& text) {
        const auto* data = reinterpret_cast<const uint8_t*>(text.data());
        return numbers_.emplace_back(BN_bin2bn(data, text.size(), nullptr), BN_free).get();
    }
    template <typename Operation>
    BIGNUM* apply(Operation operation, const BIGNUM* a, const BIGNUM* b) {
        BIGNUM* result = number("");
        operation(result, a, b, group()->N, context_.get());
        return result;
    }

    std::shared_ptr<BN_CTX> context_{BN_CTX_new(), BN_CTX_free};
    std::vector<std::shared_ptr<BIGNUM>> numbers_;
};

}  // namespace goanna::net
