#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "net/address.h"

namespace goanna::net {

struct Timeouts {
    /// For the first answer from any of the host's addresses.
    std::chrono::milliseconds connect{10'000};
    /// For as long as every address reports that nothing listens, in case the server is starting.
    std::chrono::milliseconds refused{1'500};
    /// From the first answer to an accepted login.
    std::chrono::milliseconds login{30'000};
    /// For a server that has answered before.
    std::chrono::milliseconds silence{30'000};
    /// Between pings, which draw an answer from a quiet server or a refusal from a dead one.
    std::chrono::milliseconds ping{1'000};
};

/// What the server must know of a name. A name that it does not know is registered.
enum class Account : uint8_t { any, existing, fresh };

struct PasswordChange {
    enum class Outcome : uint8_t {
        /// The old password was right. The server says in the chat what became of the new one.
        sent,
        refused,
        /// Luanti 5.6 allows no change during the visit that has made the account.
        too_early
    };

    std::string old_password, new_password;
};

struct SessionOptions {
    std::string host;
    uint16_t port = kDefaultPort;
    std::string name;
    std::string password;
    /// Selects the translation files announced, such as "de". May be empty.
    std::string language;
    Account account = Account::any;

    Timeouts timeouts;
    /// A server keeps a player who has left for up to half a second. Meanwhile Luanti 5.6 refuses
    /// the name, and 5.17 runs its mods on the stale player, which can crash it. So a name in use
    /// is tried once more after this long, and ClientReady leaves no sooner than this after Joined.
    /// Zero suits a server that has only just been started.
    std::chrono::milliseconds rejoin_delay{650};
    /// Once this much waits for poll(), the server is made to hold back the rest.
    size_t inbox_bytes = 32 << 20;
};

}  // namespace goanna::net
