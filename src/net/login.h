#pragma once

#include <optional>
#include <utility>

#include "net/messages.h"
#include "net/options.h"
#include "net/protocol.h"
#include "net/srp.h"
#include "net/transport.h"

namespace goanna::net {

/// Throws Error for a name that no server accepts.
void check_player_name(std::string_view name);

/// The handshake, from INIT to INIT2, and the like exchange that changes a password.
class Login {
public:
    /// Both must outlive it.
    Login(const SessionOptions& options, Transport& transport)
        : options_(options), transport_(transport) {}

    /// Sends INIT if it is due, and returns when to call again.
    Time update(Time now);
    /// Returns Joined once the server accepts. Ignores messages out of turn. Throws DecodeError
    /// for a malformed one, and Error for a server that this client cannot play on.
    std::optional<Joined> handle(ToClient opcode, ByteReader& body);

    /// Once joined. Does nothing while another change is under way.
    void change_password(PasswordChange change);
    std::optional<PasswordChange::Outcome> take_password_outcome() {
        return std::exchange(password_outcome_, {});
    }

private:
    enum class Awaiting : uint8_t { hello, challenge, verdict, nothing };

    void on_hello(ByteReader& body);
    void send_verifier(const std::string& password);
    void offer_key(const std::string& password);
    void end_change(PasswordChange::Outcome outcome);
    void on_challenge(const SrpClient& srp, ByteReader& body);
    Joined on_accept(ByteReader& body);
    void send(ByteWriter& message, bool reliable = true);

    const SessionOptions& options_;
    Transport& transport_;
    Awaiting awaiting_ = Awaiting::hello;
    Time next_init_ = Time::min();
    // INIT travels unreliably, and older servers discard one that comes before their next step.
    Duration init_interval_ = std::chrono::milliseconds(25);
    int protocol_ = 0;
    /// Whether the account is older than SRP.
    bool legacy_ = false;
    bool may_change_ = false;
    std::optional<SrpClient> srp_;
    /// While a change is under way.
    std::optional<std::string> new_password_;
    std::optional<PasswordChange::Outcome> password_outcome_;
};

}  // namespace goanna::net
