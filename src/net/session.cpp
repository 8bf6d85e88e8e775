#include "net/session.h"

#include <deque>
#include <mutex>

#include "base/log.h"
#include "net/connection.h"
#include "net/dial.h"
#include "net/encode.h"
#include "net/refusal.h"

namespace goanna::net {
namespace {

/// Handed to send() and not yet taken by the network thread, which takes nothing before Joined.
constexpr size_t kMaxOutboxBytes = 16 << 20;
/// Reading pauses this often, so that acknowledgements leave while a burst is still coming.
constexpr int kDatagramsPerTurn = 32;

}  // namespace

/// What the callers share with the network thread.
struct Session::State {
    explicit State(SessionOptions given) : options(std::move(given)) {}

    void run();
    bool visit(std::span<const Endpoint> endpoints, bool may_retry);
    void converse(Connection& connection, UdpSocket& socket);
    bool fill_inbox(Connection& connection, Time now);
    void drain_outbox(Connection& connection);
    void fail(std::string_view reason);

    const SessionOptions options;
    Traffic traffic;
    Waker waker;
    std::atomic<bool> stopping = false;
    std::atomic<bool> resolved = false;

    std::mutex mutex;  // guards the rest
    std::deque<Received> inbox;
    size_t inbox_bytes = 0;
    std::vector<Outgoing> outbox;
    size_t outbox_bytes = 0;
    std::optional<PasswordChange> password_change;
    std::optional<PasswordChange::Outcome> password_outcome;
    std::optional<std::string> failure;
};

void Session::State::run() {
    check_player_name(options.name);
    const std::vector<Endpoint> endpoints = resolve({options.host, options.port});
    resolved = true;
    if (visit(endpoints, true)) return;
    const Time retry_at = Clock::now() + options.rejoin_delay;
    while (!stopping && Clock::now() < retry_at) waker.wait({}, retry_at);
    visit(endpoints, false);
}

/// Returns false to ask for another try.
bool Session::State::visit(std::span<const Endpoint> endpoints, bool may_retry) {
    auto answer = dial(endpoints, options, traffic, waker, stopping);
    if (!answer) return true;

    Connection connection(options, Clock::now());
    try {
        connection.receive(answer->datagram, Clock::now());
        converse(connection, answer->socket);
    } catch (const NameInUse& error) {
        if (!may_retry || connection.joined()) fail(error.what());
    } catch (const std::exception& error) {
        fail(error.what());
    }
    // Otherwise the server would keep the name taken until its own time-out.
    for (const auto& datagram : connection.leave(Clock::now())) answer->socket.send(datagram);
    return stopping;
}

void Session::State::converse(Connection& connection, UdpSocket& socket) {
    while (!stopping) {
        const Time now = Clock::now();
        for (int i = 0; i < kDatagramsPerTurn; ++i) {
            const auto datagram = socket.receive();
            if (!datagram) break;
            connection.receive(*datagram, now);
        }
        if (socket.take_error() == ECONNREFUSED) connection.note_refusal(now);
        const bool has_room = fill_inbox(connection, now);
        drain_outbox(connection);
        for (const std::string& datagram : connection.flush(now)) socket.send(datagram);
        waker.wait({&socket, 1},
                   std::min(connection.next_flush(), has_room ? connection.deadline() : kNever));
    }
    drain_outbox(connection);
}

/// Returns false if the inbox filled up first.
bool Session::State::fill_inbox(Connection& connection, Time now) {
    std::unique_lock lock(mutex);
    while (inbox_bytes < options.inbox_bytes) {
        lock.unlock();
        auto received = connection.next(now);
        if (!received) return true;
        lock.lock();
        inbox_bytes += received->bytes;
        inbox.push_back(std::move(*received));
    }
    return false;
}

void Session::State::drain_outbox(Connection& connection) {
    if (!connection.joined()) return;
    std::vector<Outgoing> taken;
    std::optional<PasswordChange> change;
    {
        const std::lock_guard lock(mutex);
        taken.swap(outbox);
        outbox_bytes = 0;
        change.swap(password_change);
        if (const auto outcome = connection.login().take_password_outcome())
            password_outcome = outcome;
    }
    if (change) connection.login().change_password(std::move(*change));
    for (const Outgoing& outgoing : taken) connection.send(outgoing);
}

void Session::State::fail(std::string_view reason) {
    const std::lock_guard lock(mutex);
    if (!failure) failure = log::printable(reason);
    stopping = true;
}

Session::Session(SessionOptions options)
    : state_(std::make_shared<State>(std::move(options))), thread_([state = state_] {
          try {
              state->run();
          } catch (const std::exception& error) {
              state->fail(error.what());
          }
      }) {}

Session::~Session() {
    state_->stopping = true;
    state_->waker.wake();
    // A name lookup cannot be interrupted. The thread owns what it uses, and ends after it.
    if (state_->resolved) {
        thread_.join();
    } else {
        thread_.detach();
    }
}

std::optional<ServerMessage> Session::poll() {
    const std::lock_guard lock(state_->mutex);
    if (state_->inbox.empty()) return std::nullopt;
    Received received = std::move(state_->inbox.front());
    state_->inbox.pop_front();
    if (state_->inbox_bytes >= state_->options.inbox_bytes) state_->waker.wake();
    state_->inbox_bytes -= received.bytes;
    return std::move(received.message);
}

void Session::send(const ClientMessage& message) {
    std::vector<Outgoing> encoded = encode(message);
    if (encoded.empty() || state_->stopping) return;
    bool overflowed = false;
    {
        const std::lock_guard lock(state_->mutex);
        for (Outgoing& outgoing : encoded) {
            state_->outbox_bytes += outgoing.message.size() + kEntryOverheadBytes;
            overflowed = state_->outbox_bytes > kMaxOutboxBytes;
            if (!overflowed) state_->outbox.push_back(std::move(outgoing));
        }
    }
    if (overflowed) {
        state_->fail(fmt::format(
            "more than {} MB wait to be sent to the server; check the network connection",
            kMaxOutboxBytes >> 20));
    }
    state_->waker.wake();
}

void Session::change_password(PasswordChange change) {
    const std::lock_guard lock(state_->mutex);
    state_->password_change = std::move(change);
    state_->waker.wake();
}

std::optional<PasswordChange::Outcome> Session::take_password_outcome() {
    const std::lock_guard lock(state_->mutex);
    return std::exchange(state_->password_outcome, {});
}

std::optional<std::string> Session::failure() const {
    const std::lock_guard lock(state_->mutex);
    return state_->inbox.empty() ? state_->failure : std::nullopt;
}

uint64_t Session::bytes_received() const {
    return state_->traffic.received;
}

uint64_t Session::bytes_sent() const {
    return state_->traffic.sent;
}

}  // namespace goanna::net
