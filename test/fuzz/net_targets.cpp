#include "base/compress.h"
#include "base/encoding.h"
#include "fuzz/target.h"
#include "net/decode.h"
#include "net/login.h"
#include "net/refusal.h"
#include "net/samples.h"

namespace goanna::fuzz {
namespace {

using namespace std::string_literals;
using net::ToClient;

enum Step : uint8_t { kTakes = 1, kSends = 2, kSwells = 4, kWaits = 8 };

/// Steps, each a byte of flags and a datagram from its channel on.
void run_transport(std::string_view input) {
    net::Transport transport;
    net::Time now;
    transport.open();
    for (ByteReader steps(input); !steps.at_end();) {
        const uint8_t step = steps.u8();
        std::string datagram = "\x4f\x45\x74\x03\0\1"s.append(steps.bytes(steps.u8()));
        // A few of these fill the backlog.
        if (step & kSwells) datagram.append(60'000, 'x');
        now += std::chrono::milliseconds(step & kWaits ? 20'000 : 10);
        transport.receive(datagram, now);
        if (step & kSends) transport.send({std::string(step * 4, 'x'), uint8_t(step % 3)});
        while (step & kTakes && transport.next_message(now)) continue;
        for (const std::string& sent : transport.flush(now))
            require(sent.size() <= net::Transport::kMaxDatagramBytes, "datagrams are small");
        require(transport.next_resend() > now, "flush() leaves nothing due");
    }
}

Seeds transport_seeds() {
    const auto step = [](uint8_t flags, const std::string& datagram) {
        return ByteWriter().u8(flags).u8(datagram.size()).bytes(datagram).take();
    };
    const std::string peer_id = step(kSends, "\0\3\xff\xdc\0\1\x12\x34"s);
    return {peer_id + step(kWaits, "\0\0\0\xff\xdc"s) + step(kTakes, "\1\1whole"),
            step(0, "\2\3\xff\xdd\2\0\7\0\2\0\1late"s) +
                step(kTakes, "\2\3\xff\xdc\2\0\7\0\2\0\0early"s),
            step(0, "\1\2\0\7\0\2\0\0half"s) + step(kWaits, "\1\2\0\7\0\2\0\1half"s),
            repeated(step(kSwells, "\1\1a"), 25) + peer_id + step(kTakes, "\0\0\3"s)};
}

constexpr int kProtocols = net::kNewestProtocol - net::kOldestProtocol + 1;

/// An opcode, a protocol, and a body in three parts. The second is compressed, if it is there.
void run_message(std::string_view input) {
    ByteReader in(input);
    const auto opcode = static_cast<ToClient>(in.u8());
    const int protocol = net::kOldestProtocol + in.u8() % kProtocols;
    const bool zlib = protocol < net::kZstdProtocol || opcode == ToClient::node_metadata;
    ByteWriter message;
    message.bytes(in.str());
    if (const std::string_view packed = in.str(); !packed.empty())
        message.long_str(zlib ? zlib_compress(packed) : zstd_compress(packed));
    ByteReader body(message.bytes(in.rest()).data());
    if (opcode == ToClient::access_denied) {
        try {
            net::throw_refusal(body, "ann");
        } catch (const Error& refusal) {
            const std::string_view line = refusal.what();
            require(line.find_first_of("\n\x1b") == line.npos, "a refusal is a printable line");
        }
    } else if (const net::Decoder* decoder = net::find_decoder(opcode)) {
        decoder->read(body, protocol);
    }
}

Seeds message_seeds() {
    Seeds seeds;
    const auto add = [&](ToClient opcode, int protocol, std::string_view head,
                         std::string_view packed, std::string_view tail) {
        ByteWriter seed;
        seed.u8(static_cast<uint8_t>(opcode)).u8(protocol - net::kOldestProtocol);
        seeds.push_back(seed.str(head).str(packed).bytes(tail).take());
    };
    const std::string zeros(900, '\0'), hash(20, 'h');
    // Most decoders read zeros as a message.
    for (int opcode = 0; opcode <= UINT8_MAX; ++opcode) {
        if (!net::find_decoder(static_cast<ToClient>(opcode))) continue;
        for (const size_t size : {16, 128, 900}) {
            add(static_cast<ToClient>(opcode), 46, "", "", zeros.substr(0, size));
            try {
                run_message(seeds.back());
                break;
            } catch (const DecodeError&) {
                seeds.pop_back();
            }
        }
    }
    add(ToClient::access_denied, 53, "", "", "\x0a\0\3why\1"s);
    add(ToClient::chat, 53, "", "", "\1\1\0\0\0\3\0a\xd8\x3d\xde\0"s);
    add(ToClient::node_definitions, 41, "", "nodes", "");
    add(ToClient::item_definitions, 53, "", "items", "");
    add(ToClient::node_metadata, 53, "", "\2\0\0"s, "");
    add(ToClient::announce_media, 53, "", "\0\0\0\1\0\1a"s, hash + "\0\3a,b"s);
    add(ToClient::announce_media, 41, "", "",
        ByteWriter().u16(1).str("a").str(base64_encode(hash)).str("").take());
    add(ToClient::media, 53, "\0\1\0\0\0\0\0\1\0\1a"s, "file", "");
    add(ToClient::media_push, 53, "", "", ByteWriter().str(hash).str("a").u8(1).u32(7).take());
    add(ToClient::spawn_particle_batch, 53, "", ByteWriter().long_str(zeros).take(), "");
    return seeds;
}

/// The server's side of a handshake: messages, each after its length.
void run_login(std::string_view input) {
    const net::SessionOptions options{.name = "ann", .password = "secret"};
    net::Transport transport;
    net::Login login(options, transport);
    for (ByteReader messages(input); !messages.at_end();) {
        ByteReader body(messages.str());
        const auto opcode = static_cast<ToClient>(body.u16());
        if (refusing([&] { return login.handle(opcode, body); }))
            login.change_password({"secret", "new"});
    }
}

Seeds login_seeds() {
    const std::string challenge = message(ToClient::srp_challenge).str("salt").str("key").take();
    ByteWriter known;
    known.str(net::hello(net::kSrp)).str(challenge).str(net::auth_accept()).str(challenge);
    return {known.str(message(ToClient::sudo_accept).data()).take(),
            ByteWriter().str(net::hello(net::kFirstSrp)).str(net::auth_accept()).take()};
}

}  // namespace

Targets net_targets() {
    return {{"transport", run_transport, transport_seeds(), "\3\xff\xdc \3\xff\xdd \3\xff\xde"},
            {"login", run_login, login_seeds(), ""},
            {"messages", run_message, message_seeds(), "regular skybox custom"}};
}

}  // namespace goanna::fuzz
