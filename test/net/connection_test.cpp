#include "net/connection.h"

#include <gmock/gmock.h>

#include <set>

#include "base/compress.h"
#include "base/error.h"
#include "net/encode.h"
#include "net/samples.h"
#include "net/srp_server.h"

namespace goanna::net {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Srp, HashesTheLowerCaseNameIntoTheVerifier) {
    const std::string x = SrpServer::hash("salt" + SrpServer::hash("ann:Secret"));
    EXPECT_EQ(srp_verifier("Ann", "Secret", "salt"), SrpServer().generate(x));
}

TEST(Srp, ProvesTheRightPasswordAloneEvenWithShortKeys) {
    const std::string salt("\0salt", 5);
    const std::string verifier = srp_verifier("Ann", "right", salt);
    SrpServer server;
    const auto accepted = [&](const char* password, const std::string& secret) {
        const SrpClient client("Ann", password, secret);
        return client.proof(salt, server.public_key(verifier)) ==
               server.expected_proof("Ann", salt, verifier, client.public_key());
    };
    EXPECT_TRUE(accepted("right", std::string(32, 'a')));
    EXPECT_FALSE(accepted("wrong", std::string(32, 'a')));

    // A key with leading zeros is padded in one hash and not in another.
    EXPECT_TRUE(accepted("right", "\x40"));
    for (int i = 0; server.public_key(verifier).size() == 256; ++i)
        server.secret = std::to_string(i);
    EXPECT_TRUE(accepted("right", std::string(32, 'a')));
}

TEST(Srp, RefusesAServerKeyOutsideTheGroup) {
    const SrpClient client("Ann", "", "secret");
    for (const std::string& key : {std::string(), SrpServer::prime(), std::string(300, 'x')}) {
        EXPECT_THROW(client.proof("salt", key), DecodeError);
    }
}

/// A connection, and a server that the test speaks for.
struct Conversation {
    /// Runs both ends until they fall quiet.
    void settle() {
        try {
            for (int turn = 0; turn < 3; ++turn) exchange();
        } catch (const Error& error) {
            failure = error.what();
        }
    }
    void exchange() {
        for (const auto& datagram : server.flush(now)) client.receive(datagram, now);
        while (auto next = client.next(now)) {
            received.push_back(next->message);
            held_bytes += next->bytes;
        }
        for (const auto& datagram : client.flush(now)) server.receive(datagram, now);
        while (auto next = server.next_message(now)) heard.push_back(*next);
    }
    void say(const std::string& bytes) {
        server.send({bytes});
        settle();
    }
    void wait(Duration duration) {
        now += duration;
        settle();
    }
    void join() {
        say(hello(kFirstSrp));
        say(auth_accept());
    }
    ByteReader last_heard(ToServer opcode) const {
        ByteReader reader(heard.back());
        EXPECT_EQ(reader.u16(), static_cast<uint16_t>(opcode));
        return reader;
    }

    SessionOptions options{"host", 5, "Ann", "secret", "de"};
    Time now{};
    Connection client{options, now};
    Transport server{kServerPeer};
    std::vector<ServerMessage> received;
    size_t held_bytes = 0;
    std::vector<std::string> heard;
    std::string failure;
};

TEST(Connection, RepeatsInitEarlyAndUntilHello) {
    Conversation talk;
    talk.settle();
    talk.wait(50ms);
    const std::string init = ByteWriter().u16(2).u8(29).u16(0).u16(41).u16(53).str("Ann").take();
    EXPECT_THAT(talk.heard, testing::ElementsAre(init, init));
    talk.say(hello(kSrp));
    talk.wait(5s);
    EXPECT_EQ(talk.heard.size(), 3U);
}

TEST(Connection, CountsWhatAMessageExpandsTo) {
    const std::string expanded(1 << 20, '\0');
    for (const ToClient opcode : {ToClient::item_definitions, ToClient::node_metadata}) {
        Conversation talk;
        talk.say(hello(kFirstSrp, 41));
        talk.say(auth_accept());
        talk.say(message(opcode).long_str(zlib_compress(expanded)).take());
        EXPECT_EQ(talk.failure, "");
        EXPECT_GT(talk.held_bytes, expanded.size());
    }
}

TEST(Connection, RegistersANewName) {
    Conversation talk;
    talk.say(hello(kFirstSrp, 41));
    ByteReader registration = talk.last_heard(ToServer::first_srp);
    const std::string_view salt = registration.str();
    EXPECT_EQ(registration.str(), srp_verifier("Ann", "secret", salt));
    EXPECT_FALSE(registration.flag());

    talk.say(auth_accept());
    EXPECT_EQ(talk.last_heard(ToServer::init2).str(), "de");
    const auto joined = std::get<Joined>(talk.received.at(0));
    EXPECT_EQ(std::tuple(joined.protocol, joined.map_seed, joined.position_interval_s),
              std::tuple(41, 77U, 0.25F));
}

TEST(Connection, LogsInToCurrentAndLegacyAccounts) {
    const char* hashed = "g8PP0NfoAMijSG9FIPbgtpHAaO8";  // SHA-1 of "Annsecret"
    for (const auto& [mechanism, password] : {std::pair{kSrp, "secret"}, {kLegacy, hashed}}) {
        Conversation talk;
        talk.say(hello(mechanism));
        ByteReader offer = talk.last_heard(ToServer::srp_key);
        const std::string key(offer.str());
        EXPECT_EQ(offer.flag(), mechanism == kSrp);

        SrpServer server;
        const std::string verifier = srp_verifier("Ann", password, "salt");
        talk.say(
            message(ToClient::srp_challenge).str("salt").str(server.public_key(verifier)).take());
        EXPECT_EQ(talk.last_heard(ToServer::srp_proof).str(),
                  server.expected_proof("Ann", "salt", verifier, key));
    }
    EXPECT_EQ(legacy_password("Ann", ""), "");
}

TEST(Connection, KeepsNewAndExistingAccountsApart) {
    for (const auto& [account, mechanism, words] : {std::tuple{Account::fresh, kSrp, "is taken"},
                                                    {Account::existing, kFirstSrp, "no account"}}) {
        Conversation talk;
        talk.options.account = account;
        talk.say(hello(mechanism));
        EXPECT_THAT(talk.failure, HasSubstr(words));
    }
}

TEST(Connection, SendsANewPasswordOnlyOnceTheOldIsAccepted) {
    Conversation talk;
    talk.join();
    Login& login = talk.client.login();
    for (const ToClient verdict : {ToClient::sudo_deny, ToClient::sudo_accept}) {
        login.change_password({"secret", "new"});
        talk.say(message(ToClient::sudo_accept).take());
        talk.last_heard(ToServer::srp_key);
        talk.say(message(ToClient::srp_challenge).str("salt").str("key").take());
        talk.last_heard(ToServer::srp_proof);
        talk.say(message(verdict).take());
        EXPECT_EQ(login.take_password_outcome(), verdict == ToClient::sudo_deny
                                                     ? PasswordChange::Outcome::refused
                                                     : PasswordChange::Outcome::sent);
    }
    ByteReader change = talk.last_heard(ToServer::first_srp);
    const std::string_view salt = change.str();
    EXPECT_EQ(change.str(), srp_verifier("Ann", "new", salt));
}

TEST(Connection, IgnoresMessagesOutOfTurn) {
    Conversation talk;
    talk.say(auth_accept());
    talk.say(message(ToClient::srp_challenge).str("salt").str("key").take());
    talk.say(message(ToClient::hp).u16(1).take());
    EXPECT_TRUE(talk.received.empty());
    EXPECT_EQ(talk.failure, "");
}

TEST(Connection, NamesWhatIsWrongWithAHello) {
    for (const auto& [bytes, cause] : {std::pair{hello(kSrp, 40), "protocol 40"},
                                       {hello(kSrp, 54), "protocol 54"},
                                       {hello(8), "no way of logging in"},
                                       {hello(kSrp).substr(0, 6), "malformed"}}) {
        Conversation talk;
        talk.say(bytes);
        EXPECT_THAT(talk.failure, HasSubstr(cause));
    }
}

std::string refusal(int code, const std::string& tail = "") {
    Conversation talk;
    talk.say(message(ToClient::access_denied).u8(code).bytes(tail).take());
    return talk.failure;
}

TEST(Connection, WordsEachRefusalDifferently) {
    std::set<std::string> lines;
    for (int code = 0; code <= 13; ++code) lines.insert(refusal(code));
    EXPECT_EQ(lines.size(), 14U);
    EXPECT_THAT(lines, testing::Each(HasSubstr("; ")));
    EXPECT_THAT(refusal(0), HasSubstr("wrong password for 'Ann'"));
    EXPECT_THAT(refusal(11), HasSubstr("shut down"));
}

TEST(Connection, QuotesAServersReasonAsOneShortPlainLine) {
    const auto with = [](const std::string& text) {
        return refusal(10, ByteWriter().str(text).take());
    };
    EXPECT_THAT(with("\033(c@red)go\n{}\302\233é\033E\033(cut"), HasSubstr("\"go {} é\""));
    EXPECT_LT(with(std::string(60'000, 'x')).size(), 600U);
}

TEST(Connection, HoldsClientReadyUntilAFormerSelfIsGone) {
    Conversation talk;
    talk.join();
    talk.client.send(encode(ClientReady{}).at(0));
    talk.wait(talk.options.rejoin_delay - 1ms);
    talk.last_heard(ToServer::init2);
    EXPECT_EQ(talk.client.next_flush(), talk.now + 1ms);
    talk.wait(1ms);
    talk.last_heard(ToServer::client_ready);
}

TEST(Connection, SkipsUnknownAndMalformedMessagesUnlessEssential) {
    Conversation talk;
    talk.join();
    talk.say("\x7f\x7f");
    talk.say("x");
    talk.say(message(ToClient::move_player).take());
    talk.say(message(ToClient::death_screen).take());
    ASSERT_EQ(talk.received.size(), 2U);
    EXPECT_TRUE(std::holds_alternative<DeathScreen>(talk.received[1]));
    EXPECT_EQ(talk.failure, "");
    talk.say(message(ToClient::node_definitions).long_str("not zstd").take());
    EXPECT_THAT(talk.failure, HasSubstr("malformed NODEDEF: bad zstd data"));
}

TEST(Connection, KeepsAQuietServerButNotASilentOne) {
    Conversation talk;
    talk.join();
    talk.client.note_refusal(talk.now);
    for (int second = 0; second < 100; ++second) talk.wait(1s);
    EXPECT_EQ(talk.failure, "");
    EXPECT_NO_THROW(talk.client.next(talk.now + 29s));
    talk.wait(30s);
    EXPECT_THAT(talk.failure, HasSubstr("host:5 has not answered for 30 s"));
}

TEST(Connection, GivesUpOnALoginThatNeverEnds) {
    Conversation talk;
    for (int second = 0; second <= 30; ++second) talk.wait(1s);
    EXPECT_THAT(talk.failure, HasSubstr("did not finish the login"));
}

TEST(Connection, WaitsBrieflyForTheReasonAfterAGoodbye) {
    Conversation explained, unexplained;
    for (Conversation* talk : {&explained, &unexplained}) {
        talk->join();
        talk->server.disconnect();
        talk->settle();
        EXPECT_EQ(talk->failure, "");
    }
    explained.say(message(ToClient::access_denied).u8(12).take());
    EXPECT_THAT(explained.failure, HasSubstr("crashed"));
    unexplained.wait(1s);
    EXPECT_THAT(unexplained.failure, HasSubstr("closed the connection"));
}

}  // namespace
}  // namespace goanna::net
