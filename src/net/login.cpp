#include "net/login.h"

#include <algorithm>

#include "base/encoding.h"
#include "base/error.h"
#include "base/log.h"
#include "net/fields.h"

namespace goanna::net {
namespace {

enum Mechanism : uint32_t { kLegacy = 1, kSrp = 2, kFirstSrp = 4 };

constexpr uint8_t kLoginChannel = 1;
constexpr Duration kLongestInitInterval = std::chrono::seconds(1);
constexpr size_t kMaxNameLength = 20;
constexpr size_t kSaltBytes = 16, kSecretBytes = 32;

bool is_name_character(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_';
}

}  // namespace

void check_player_name(std::string_view name) {
    if (name.empty() || name.size() > kMaxNameLength ||
        !std::ranges::all_of(name, is_name_character)) {
        throw Error("'{}' is not a valid player name; use 1 to {} of A-Z, a-z, 0-9, - and _",
                    log::printable(name), kMaxNameLength);
    }
}

Time Login::update(Time now) {
    if (awaiting_ != Awaiting::hello) return kNever;
    if (now >= next_init_) {
        ByteWriter init = start_message(ToServer::init);
        init.u8(kBlockFormat).u16(0).u16(kOldestProtocol).u16(kNewestProtocol).str(options_.name);
        send(init, false);
        next_init_ = now + init_interval_;
        init_interval_ = std::min(init_interval_ * 3 / 2, kLongestInitInterval);
    }
    return next_init_;
}

std::optional<Joined> Login::handle(ToClient opcode, ByteReader& body) {
    if (awaiting_ == Awaiting::hello && opcode == ToClient::hello) {
        on_hello(body);
    } else if (awaiting_ == Awaiting::challenge && opcode == ToClient::srp_challenge && srp_) {
        on_challenge(*srp_, body);
    } else if (new_password_ && opcode == ToClient::sudo_deny) {
        end_change(PasswordChange::Outcome::refused);
    } else if (awaiting_ != Awaiting::verdict) {
        return std::nullopt;
    } else if (new_password_ && opcode == ToClient::sudo_accept) {
        send_verifier(*new_password_);
        end_change(PasswordChange::Outcome::sent);
    } else if (!new_password_ && opcode == ToClient::auth_accept) {
        return on_accept(body);
    }
    return std::nullopt;
}

void Login::on_hello(ByteReader& body) {
    const uint8_t block_format = body.u8();
    body.skip(sizeof(uint16_t));
    protocol_ = body.u16();
    const uint32_t mechanisms = body.u32();
    if (protocol_ < kOldestProtocol || protocol_ > kNewestProtocol) {
        throw Error(
            "the server speaks protocol {} and Goanna {} to {}; join a server that runs "
            "Luanti 5.6 or newer",
            protocol_, kOldestProtocol, kNewestProtocol);
    }
    if (block_format != kBlockFormat) {
        throw Error(
            "the server sends map format {} and Goanna reads {}; join a server that runs "
            "Luanti 5.6 or newer",
            block_format, kBlockFormat);
    }
    if ((mechanisms & (kSrp | kFirstSrp | kLegacy)) == 0)
        throw Error("the server offers no way of logging in that Goanna knows; update Goanna");
    const bool known = (mechanisms & kSrp) != 0 || (mechanisms & kFirstSrp) == 0;
    if (known && options_.account == Account::fresh) {
        throw Error(
            "the name '{}' is taken, or the server hands out first passwords; choose another name, "
            "or join with that password",
            options_.name);
    }
    if (!known && options_.account == Account::existing) {
        throw Error("the server has no account named '{}'; check the name, or make a new account",
                    options_.name);
    }
    legacy_ = known && (mechanisms & kSrp) == 0;
    known ? offer_key(options_.password) : send_verifier(options_.password);
}

void Login::change_password(PasswordChange change) {
    if (awaiting_ != Awaiting::nothing) return;
    if (!may_change_) return end_change(PasswordChange::Outcome::too_early);
    new_password_ = std::move(change.new_password);
    offer_key(change.old_password);
}

void Login::end_change(PasswordChange::Outcome outcome) {
    legacy_ &= outcome != PasswordChange::Outcome::sent;
    password_outcome_ = outcome;
    new_password_.reset();
    awaiting_ = Awaiting::nothing;
}

void Login::send_verifier(const std::string& password) {
    const std::string salt = random_bytes(kSaltBytes);
    const std::string verifier = srp_verifier(options_.name, password, salt);
    send(start_message(ToServer::first_srp).str(salt).str(verifier).u8(password.empty()));
    awaiting_ = Awaiting::verdict;
}

void Login::offer_key(const std::string& password) {
    const SrpClient& srp =
        srp_.emplace(options_.name, legacy_ ? legacy_password(options_.name, password) : password,
                     random_bytes(kSecretBytes));
    send(start_message(ToServer::srp_key).str(srp.public_key()).u8(!legacy_));
    awaiting_ = Awaiting::challenge;
}

void Login::on_challenge(const SrpClient& srp, ByteReader& body) {
    const std::string_view salt = body.str();
    const std::string_view server_key = body.str();
    send(start_message(ToServer::srp_proof).str(srp.proof(salt, server_key)));
    awaiting_ = Awaiting::verdict;
}

Joined Login::on_accept(ByteReader& body) {
    body.skip(3 * sizeof(float));  // once the player's position
    const Joined joined{protocol_, body.u64(), body.finite_f32()};
    may_change_ = body.at_end() || (body.u32() & (kSrp | kLegacy)) != 0;
    send(start_message(ToServer::init2).str(options_.language));
    awaiting_ = Awaiting::nothing;
    return joined;
}

void Login::send(ByteWriter& message, bool reliable) {
    transport_.send({message.take(), kLoginChannel, reliable});
}

}  // namespace goanna::net
