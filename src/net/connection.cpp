#include "net/connection.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "base/particle_specs.h"
#include "net/decode.h"
#include "net/refusal.h"

namespace goanna::net {
namespace {

/// A server's goodbye can overtake the message that gives its reason.
constexpr Duration kFarewellGrace = std::chrono::milliseconds(100);
constexpr int kMaxSkipWarnings = 20;

[[noreturn]] void fail_malformed(std::string_view what, const DecodeError& cause) {
    throw Error("the server sent malformed {}: {}; try again, or tell its operator", what,
                cause.what());
}

// What a message holds beyond its size on the wire.

size_t expansion(const auto& /*message*/) {
    return 0;
}

size_t expansion(const NodeDefinitions& definitions) {
    return definitions.data.size();
}

size_t expansion(const ItemDefinitions& definitions) {
    return definitions.data.size();
}

size_t expansion(const NodeMetadataChanges& changes) {
    return changes.data.size();
}

size_t expansion(const SpawnParticles& batch) {
    return batch.particles->size() * sizeof(SingleParticle);
}

size_t expansion(const MediaAnnouncement& announcement) {
    size_t bytes = announcement.urls.size() * sizeof(std::string);
    for (const auto& file : announcement.files) bytes += sizeof(file) + file.name.size();
    return bytes;
}

size_t expansion(const MediaFiles& media) {
    size_t bytes = 0;
    for (const auto& file : media.files) bytes += sizeof(file) + file.data.size();
    return bytes;
}

size_t expansion(const Privileges& privileges) {
    return privileges.names.size() * sizeof(std::string);
}

size_t expansion(const Sky& sky) {
    return sky.textures.size() * sizeof(std::string);
}

}  // namespace

Connection::Connection(const SessionOptions& options, Time now)
    : options_(options),
      next_ping_(now + options.timeouts.ping),
      login_deadline_(now + options.timeouts.login),
      silence_deadline_(now + options.timeouts.silence) {
    transport_.open();
}

void Connection::receive(std::string_view datagram, Time now) {
    try {
        if (!transport_.receive(datagram, now)) return;
    } catch (const DecodeError& error) {
        fail_malformed("data", error);
    }
    silence_deadline_ = now + options_.timeouts.silence;
    refusal_deadline_ = kNever;
}

void Connection::note_refusal(Time now) {
    refusal_deadline_ = std::min(refusal_deadline_, now + options_.timeouts.refused);
}

std::optional<Received> Connection::next(Time now) {
    try {
        while (const auto bytes = transport_.next_message(now)) {
            auto message = interpret(*bytes, now);
            if (!message) continue;
            const size_t extra = std::visit([](const auto& m) { return expansion(m); }, *message);
            return Received{std::move(*message), sizeof(Received) + bytes->size() + extra};
        }
    } catch (const DecodeError& error) {
        fail_malformed("data", error);
    }
    if (transport_.closed_by_peer()) {
        farewell_deadline_ = std::min(farewell_deadline_, now + kFarewellGrace);
    }
    check_deadlines(now);
    return std::nullopt;
}

std::optional<ServerMessage> Connection::interpret(std::string_view message, Time now) {
    if (message.size() < sizeof(ToClient)) return std::nullopt;
    ByteReader body(message, "the message");
    const auto opcode = static_cast<ToClient>(body.u16());
    if (opcode == ToClient::access_denied) throw_refusal(body, options_.name);
    const auto accepted = login_.handle(opcode, body);
    if (joined()) return decode(opcode, body);
    if (!accepted) return std::nullopt;
    protocol_ = accepted->protocol;
    login_deadline_ = kNever;
    ready_at_ = now + options_.rejoin_delay;
    return *accepted;
}

std::optional<ServerMessage> Connection::decode(ToClient opcode, ByteReader& body) {
    const Decoder* decoder = find_decoder(opcode);
    if (!decoder) return std::nullopt;
    try {
        return decoder->read(body, protocol_);
    } catch (const DecodeError& error) {
        if (decoder->need == Decoder::kEssential) fail_malformed(decoder->name, error);
        if (skipped_messages_ < kMaxSkipWarnings) {
            const bool last = ++skipped_messages_ == kMaxSkipWarnings;
            log::warning("skipped a malformed {} from the server: {}{}", decoder->name,
                         error.what(), last ? "; further ones are not logged" : "");
        }
        return std::nullopt;
    }
}

Time Connection::deadline() const {
    return std::min({farewell_deadline_, refusal_deadline_, silence_deadline_, login_deadline_});
}

void Connection::check_deadlines(Time now) const {
    if (now < deadline()) return;
    const std::string server = to_string({options_.host, options_.port});
    if (now >= farewell_deadline_) {
        throw Error("the server at {} closed the connection; try joining again", server);
    }
    if (now >= refusal_deadline_) {
        throw Error("the server at {} stopped without warning; join again once it is back", server);
    }
    if (now >= silence_deadline_) {
        throw Error(
            "the server at {} has not answered for {:g} s; check the network connection "
            "and join again",
            server, in_seconds(options_.timeouts.silence));
    }
    throw Error(
        "the server at {} did not finish the login within {:g} s; it may be busy, so try "
        "again",
        server, in_seconds(options_.timeouts.login));
}

void Connection::send(const Outgoing& outgoing) {
    if (static_cast<ToServer>(ByteReader(outgoing.message).u16()) == ToServer::client_ready) {
        held_ready_ = outgoing;
    } else {
        transport_.send(outgoing);
    }
}

std::vector<std::string> Connection::flush(Time now) {
    if (held_ready_ && now >= ready_at_) {
        transport_.send(*held_ready_);
        held_ready_.reset();
    }
    next_init_ = login_.update(now);
    if (now >= next_ping_) {
        transport_.ping();
        next_ping_ = now + options_.timeouts.ping;
    }
    return transport_.flush(now);
}

Time Connection::next_flush() const {
    return std::min(
        {next_init_, next_ping_, transport_.next_resend(), held_ready_ ? ready_at_ : kNever});
}

std::vector<std::string> Connection::leave(Time now) {
    transport_.disconnect();
    return transport_.flush(now);
}

}  // namespace goanna::net
