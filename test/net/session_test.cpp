#include "net/session.h"

#include <gmock/gmock.h>
#include <netinet/in.h>
#include <poll.h>

#include "base/error.h"
#include "net/dial.h"
#include "net/samples.h"
#include "net/transport.h"

namespace goanna::net {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// Fails the test, rather than hang it, if `done` never holds.
template <typename Condition>
void spin_until(Condition done) {
    const Time deadline = Clock::now() + 20s;
    while (!done()) {
        if (Clock::now() > deadline) throw Error("the awaited event never came");
        std::this_thread::yield();
    }
}

/// A server on a free loopback port, which acts only when the test tells it to.
class MockServer {
public:
    explicit MockServer(const char* host = "127.0.0.1") : host_(host) {
        Endpoint local = resolve({host, 0}).at(0);
        socket_.emplace(socket(local.address.ss_family, SOCK_DGRAM, 0));
        auto* address = reinterpret_cast<sockaddr*>(&local.address);
        if (bind(socket_->get(), address, local.size) != 0) return;
        getsockname(socket_->get(), address, &local.size);
        port_ = ntohs(reinterpret_cast<sockaddr_in*>(address)->sin_port);  // IPv6 has it there too
    }

    bool listening() const { return port_ != 0; }
    SessionOptions options() const { return {host_, port_, "Ann"}; }
    Endpoint endpoint() const { return resolve({host_, port_}).at(0); }
    void close() { socket_.reset(); }

    void step() {
        auto* address = reinterpret_cast<sockaddr*>(&client_.address);
        pollfd readable{socket_->get(), POLLIN, 0};
        for (int wait_ms = 1; poll(&readable, 1, wait_ms) > 0; wait_ms = 0) {
            char buffer[Transport::kMaxDatagramBytes];
            client_.size = sizeof(client_.address);
            const size_t size =
                recvfrom(readable.fd, buffer, sizeof(buffer), 0, address, &client_.size);
            transport.receive({buffer, size}, Clock::now());
            if (transport.closed_by_peer()) break;
        }
        for (const std::string& datagram : transport.flush(Clock::now())) {
            sendto(readable.fd, datagram.data(), datagram.size(), 0, address, client_.size);
        }
    }
    template <typename Condition>
    void run_until(Condition done) {
        spin_until([&] {
            step();
            return done();
        });
    }
    void await(ToServer opcode) {
        run_until([&] {
            const auto heard = transport.next_message(Clock::now());
            return heard && ToServer{ByteReader(*heard).u16()} == opcode;
        });
    }
    void admit() {
        await(ToServer::init);
        transport.send({hello(kFirstSrp)});
        await(ToServer::first_srp);
        transport.send({auth_accept()});
        await(ToServer::init2);
    }
    void refuse(int code) {
        transport.send({message(ToClient::access_denied).u8(code).take()});
        run_until([&] { return transport.closed_by_peer(); });
        transport = Transport(kServerPeer);
    }

    Transport transport{kServerPeer};

private:
    std::string host_;
    uint16_t port_ = 0;
    std::optional<Descriptor> socket_;
    Endpoint client_;
};

std::string await_failure(Session& session) {
    spin_until([&] { return !session.poll() && session.failure(); });
    return session.failure().value_or("");
}

void expect_a_whole_visit(MockServer& server) {
    {
        Session session(server.options());
        session.send(RequestMedia{{"sent before the login"}});
        server.admit();
        server.await(ToServer::request_media);
        EXPECT_TRUE(std::holds_alternative<Joined>(session.poll().value()));
        EXPECT_GT(session.bytes_sent(), 256U);
        EXPECT_GT(session.bytes_received(), auth_accept().size());
        EXPECT_FALSE(session.failure());
        session.send(ChatSend{"last words"});
    }
    server.await(ToServer::chat);
    server.run_until([&] { return server.transport.closed_by_peer(); });
}

TEST(Session, JoinsSendsAndSaysGoodbye) {
    MockServer server;
    expect_a_whole_visit(server);
}

TEST(Session, SpeaksIpv6) {
    MockServer server("::1");
    if (!server.listening()) GTEST_SKIP() << "this system has no IPv6 loopback address";
    expect_a_whole_visit(server);
}

TEST(Session, RefusesAnInvalidNameWithoutSending) {
    const MockServer server;
    for (const char* name : {"", "a b", "é", "abcdefghijklmnopqrstu"}) {
        SessionOptions options = server.options();
        options.name = name;
        Session session(options);
        EXPECT_THAT(await_failure(session), HasSubstr("not a valid player name"));
        EXPECT_EQ(session.bytes_sent(), 0U);
    }
}

TEST(Session, ReportsAnUnknownHost) {
    // The resolver rejects such a name without asking anyone.
    Session session({"no..such host", kDefaultPort, "Ann"});
    EXPECT_THAT(await_failure(session), HasSubstr("cannot find the host 'no..such host'"));
}

TEST(Session, TellsAClosedPortFromSilence) {
    MockServer server;
    SessionOptions options = server.options();
    options.timeouts.connect = options.timeouts.refused = 20ms;
    Session ignored(options);
    EXPECT_THAT(await_failure(ignored), HasSubstr("no answer from 127.0.0.1:"));
    server.close();
    options.timeouts.connect = 1min;
    Session refused(options);
    EXPECT_THAT(await_failure(refused), HasSubstr("no server is listening at 127.0.0.1:"));
}

TEST(Session, NoticesAVanishedServer) {
    MockServer server;
    SessionOptions options = server.options();
    options.timeouts.ping = options.timeouts.refused = 10ms;
    Session session(options);
    server.admit();
    server.close();
    EXPECT_THAT(await_failure(session), HasSubstr("stopped without warning"));
}

TEST(Session, ReportsTheEndAfterTheMessagesBeforeIt) {
    MockServer server;
    Session session(server.options());
    server.admit();
    server.transport.send({message(ToClient::hp).u16(1).take()});
    server.refuse(11);
    for (int i = 0; i < 2; ++i) {
        EXPECT_FALSE(session.failure());
        EXPECT_TRUE(session.poll());
    }
    EXPECT_THAT(session.failure().value_or(""), HasSubstr("shut down"));
}

TEST(Session, TriesANameInUseOnceMore) {
    MockServer server;
    SessionOptions options = server.options();
    options.rejoin_delay = 1ms;
    Session session(options);
    for (int attempt = 0; attempt < 2; ++attempt) {
        server.await(ToServer::init);
        EXPECT_FALSE(session.failure());
        server.refuse(8);
    }
    EXPECT_THAT(await_failure(session), HasSubstr("already connected"));
}

TEST(Session, HoldsTheServerBackAndLosesNothingWhileNobodyPolls) {
    constexpr int kBlocks = 500;
    MockServer server;
    SessionOptions options = server.options();
    options.inbox_bytes = 100'000;
    Session session(options);
    server.admit();
    ASSERT_TRUE(session.poll());
    const std::string frame(4000, 'x');
    for (int x = 0; x < kBlocks; ++x) {
        server.transport.send(
            {message(ToClient::block_data).v3s16({x, 0, 0}).bytes(frame).take(), 2});
    }
    server.run_until([&] { return session.bytes_received() > options.inbox_bytes; });
    for (int i = 0; i < 60; ++i) server.step();
    EXPECT_NE(server.transport.next_resend(), kNever);

    int next = 0;
    server.run_until([&] {
        while (const auto block = session.poll()) {
            EXPECT_EQ(std::get<BlockData>(*block).position.x, next++);
        }
        return next == kBlocks;
    });
}

TEST(Session, EndsRatherThanQueueWithoutBound) {
    const MockServer server;
    Session session(server.options());
    for (int i = 0; i < 300; ++i) session.send(ModChannelSend{"a", std::string(60'000, 'x')});
    EXPECT_THAT(session.failure().value_or(""), HasSubstr("wait to be sent"));
}

TEST(Dial, GoesOnToTheAddressThatAnswers) {
    MockServer closed, silent, live;
    const std::vector<Endpoint> endpoints{closed.endpoint(), silent.endpoint(), live.endpoint()};
    closed.close();
    const std::jthread serving([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) live.step();
    });
    Traffic traffic;
    Waker waker;
    EXPECT_TRUE(dial(endpoints, live.options(), traffic, waker, false));
}

}  // namespace
}  // namespace goanna::net
