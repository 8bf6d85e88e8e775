#include "net/srp.h"

#include <openssl/bn.h>
#include <openssl/sha.h>

#include <initializer_list>
#include <memory>

#include "base/encoding.h"
#include "base/error.h"

namespace goanna::net {
namespace {

// RFC 5054, appendix A.
constexpr const char* kPrimeHex =
    "AC6BDB41324A9A9BF166DE5E1389582FAF72B6651987EE07FC3192943DB56050"
    "A37329CBB4A099ED8193E0757767A13DD52312AB4B03310DCD7F48A9DA04FD50"
    "E8083969EDB767B0CF6095179A163AB3661A05FBD5FAAAE82918A9962F0B93B8"
    "55F97993EC975EEAA80D740ADBF4FF747359D041D5C33EA71D281E446B14773B"
    "CA97B43A23FB801676BD207A436C6481F1D2B9078717461A5B9D32E688F87748"
    "544523B524B0D57D5EA77A2775D2ECFA032CFBDBF52FB3786160279004E57AE6"
    "AF874E7303CE53299CCC041C7BC308D82A5698F3A8D0C38271AE35F8E9DBFBB6"
    "94B5C803D89F7AE435DE236D525F54759B65E372FCD68EF20FA7111F9E4AFF73";
constexpr std::string_view kGenerator = "\x02";
constexpr size_t kPrimeBytes = 256;

using Number = std::unique_ptr<BIGNUM, decltype(&BN_clear_free)>;

void check(bool succeeded) {
    if (!succeeded) throw Error("OpenSSL could not compute the login; check its installation");
}

Number own(BIGNUM* number) {
    check(number != nullptr);
    return {number, BN_clear_free};
}

Number to_number(std::string_view bytes) {
    return own(BN_bin2bn(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size(), nullptr));
}

std::string to_bytes(const Number& number) {
    std::string bytes(BN_num_bytes(number.get()), '\0');
    BN_bn2bin(number.get(), reinterpret_cast<uint8_t*>(bytes.data()));
    return bytes;
}

std::string pad(std::string_view bytes) {
    return std::string(kPrimeBytes - bytes.size(), '\0').append(bytes);
}

std::string hash(std::initializer_list<std::string_view> parts) {
    std::string joined;
    for (const std::string_view part : parts) joined += part;
    std::string digest(SHA256_DIGEST_LENGTH, '\0');
    check(SHA256(reinterpret_cast<const uint8_t*>(joined.data()), joined.size(),
                 reinterpret_cast<uint8_t*>(digest.data())) != nullptr);
    return digest;
}

/// Arithmetic modulo the prime.
class Group {
public:
    Group() {
        BIGNUM* prime = prime_.get();
        check(context_ && BN_hex2bn(&prime, kPrimeHex) != 0);
    }

    const Number& prime() const { return prime_; }
    Number add(const Number& a, const Number& b) const { return apply(BN_mod_add, a, b); }
    Number subtract(const Number& a, const Number& b) const { return apply(BN_mod_sub, a, b); }
    Number multiply(const Number& a, const Number& b) const { return apply(BN_mod_mul, a, b); }
    Number power(const Number& base, const Number& exponent) const {
        BN_set_flags(exponent.get(), BN_FLG_CONSTTIME);
        return apply(BN_mod_exp, base, exponent);
    }
    Number generate(const Number& exponent) const { return power(to_number(kGenerator), exponent); }

private:
    template <typename Operation>
    Number apply(Operation operation, const Number& a, const Number& b) const {
        Number result = own(BN_new());
        check(operation(result.get(), a.get(), b.get(), prime_.get(), context_.get()) == 1);
        return result;
    }

    std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context_{BN_CTX_new(), BN_CTX_free};
    Number prime_ = own(BN_new());
};

/// x.
Number private_key(std::string_view name, std::string_view password, std::string_view salt) {
    std::string lower(name);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return to_number(hash({salt, hash({lower, ":", password})}));
}

/// H(N) xor H(g).
std::string group_hash(std::string_view prime) {
    std::string mixed = hash({prime});
    const std::string generator = hash({kGenerator});
    for (size_t i = 0; i < mixed.size(); ++i) mixed[i] ^= generator[i];
    return mixed;
}

}  // namespace

std::string srp_verifier(std::string_view name, std::string_view password, std::string_view salt) {
    return to_bytes(Group().generate(private_key(name, password, salt)));
}

std::string legacy_password(std::string_view name, std::string_view password) {
    return password.empty() ? "" : base64_encode(sha1(std::string(name).append(password)));
}

SrpClient::SrpClient(std::string name, std::string password, std::string secret)
    : name_(std::move(name)),
      password_(std::move(password)),
      secret_(std::move(secret)),
      public_key_(to_bytes(Group().generate(to_number(secret_)))) {}

std::string SrpClient::proof(std::string_view salt, std::string_view server_key) const {
    const Group group;
    const Number b = to_number(server_key);
    if (BN_is_zero(b.get()) || BN_cmp(b.get(), group.prime().get()) >= 0) {
        throw DecodeError("its SRP key is outside the group");
    }
    const std::string prime = to_bytes(group.prime());
    const std::string b_bytes = to_bytes(b);
    const Number u = to_number(hash({pad(public_key_), pad(b_bytes)}));
    if (BN_is_zero(u.get())) throw DecodeError("its SRP key hashes to zero");

    const Number k = to_number(hash({prime, pad(kGenerator)}));
    const Number x = private_key(name_, password_, salt);
    const Number base = group.subtract(b, group.multiply(k, group.generate(x)));
    // At 513 bits, the exponent is too small for the modulus to touch it.
    const Number exponent = group.add(to_number(secret_), group.multiply(u, x));
    const std::string session_key = hash({to_bytes(group.power(base, exponent))});
    return hash({group_hash(prime), hash({name_}), salt, public_key_, b_bytes, session_key});
}

}  // namespace goanna::net
