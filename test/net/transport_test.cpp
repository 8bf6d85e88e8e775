#include "net/transport.h"

#include <map>
#include <random>

#include "base/encoding.h"
#include "base/error.h"
#include "net/samples.h"
#include "support/property.h"

namespace goanna::net {
namespace {

using namespace std::chrono_literals;
using Strings = std::vector<std::string>;

constexpr Time kStart{};

ByteWriter datagram(uint8_t channel = 0) {
    ByteWriter writer;
    writer.u32(0x4f457403).u16(kServerPeer).u8(channel);
    return writer;
}

std::string chunk(int sequence, int count, int index, std::string_view bytes) {
    return datagram().u8(2).u16(sequence).u16(count).u16(index).bytes(bytes).take();
}

Strings drain(Transport& transport, Time now = kStart) {
    Strings messages;
    while (auto next = transport.next_message(now)) messages.push_back(*next);
    return messages;
}

size_t carry(Transport& from, Transport& to, Time now = kStart) {
    const Strings datagrams = from.flush(now);
    for (const std::string& bytes : datagrams) to.receive(bytes, now);
    return datagrams.size();
}

/// One direction of a network that loses, repeats and reorders.
struct BadLink {
    void carry(Transport& from, Transport& to, Time now) {
        for (const std::string& bytes : from.flush(now)) {
            RC_ASSERT(bytes.size() <= 512U);
            for (int copies = random() % 8 == 0 ? 2 : 1; copies > 0; --copies) {
                if (random() % 100 >= loss_percent)
                    flying.emplace(now + random() % 200 * 1ms, bytes);
            }
        }
        while (!flying.empty() && flying.begin()->first <= now) {
            to.receive(flying.extract(flying.begin()).mapped(), now);
        }
    }

    std::mt19937 random;
    unsigned loss_percent;
    std::multimap<Time, std::string> flying;
};

TEST(Transport, OpensThenUsesItsPeerIdEvenInRepeats) {
    Transport client;
    client.open();
    EXPECT_EQ(hex_encode(client.flush(kStart).at(0)), "4f45740300000003ffdc01");
    ASSERT_TRUE(client.receive(peer_id_datagram(), kStart));
    EXPECT_EQ(hex_encode(client.flush(kStart).at(0)), "4f4574031234000000ffdc");
    EXPECT_TRUE(client.flush(client.next_resend() - 1ms).empty());
    EXPECT_EQ(hex_encode(client.flush(client.next_resend()).at(0)), "4f45740312340003ffdc01");
}

TEST(Transport, SplitsOnlyWhatDoesNotFit) {
    for (const auto& [size, datagrams] : {std::pair{501, 1U}, {502, 2U}, {990, 2U}, {991, 3U}}) {
        Transport from, to;
        from.send({std::string(size, 'x')});
        EXPECT_EQ(carry(from, to), datagrams) << size;
        EXPECT_EQ(drain(to), Strings{std::string(size, 'x')});
    }
}

TEST(Transport, DeliversOnceAndInOrderOverABadNetwork) {
    test::check_property(
        [](uint32_t seed) {
            std::mt19937 random(seed);
            const unsigned loss = random() % 35;
            BadLink out{std::mt19937(random()), loss}, back{std::mt19937(random()), loss};
            Transport from, to;
            std::array<Strings, kChannelCount> sent, received;
            constexpr size_t kMessages = 200;
            for (size_t i = 0; i < kMessages; ++i) {
                const uint8_t channel = random() % kChannelCount;
                std::string text = std::to_string(channel);
                for (const size_t size = random() % 1800; text.size() < size;) {
                    text += std::to_string(random());
                }
                from.send({text, channel});
                sent[channel].push_back(text);
            }
            Time now = kStart;
            do {
                now += 20ms;
                RC_ASSERT(now < kStart + 10min);
                out.carry(from, to, now);
                for (const std::string& text : drain(to, now))
                    received[text[0] - '0'].push_back(text);
                back.carry(to, from, now);
            } while (from.next_resend() != kNever || received != sent);
        },
        15);
}

TEST(Transport, OutlastsAWholeTurnOfSequenceNumbers) {
    Transport from, to;
    for (int first = 0; first < 70'000; first += 50) {
        Strings batch;
        for (int i = first; i < first + 50; ++i) from.send({batch.emplace_back(std::to_string(i))});
        carry(from, to);
        carry(to, from);
        ASSERT_EQ(drain(to), batch);
    }
}

TEST(Transport, LearnsThatALineIsSlowAndStopsRepeating) {
    Transport from, to;
    Time now = kStart;
    const auto copies_of_one_packet = [&] {
        from.send({"x"});
        size_t copies = 0;
        for (const Time answered = now + 700ms; now < answered; now += 10ms)
            copies += carry(from, to, now);
        carry(to, from, now);
        return copies;
    };
    EXPECT_GT(copies_of_one_packet(), 1U);
    for (int i = 0; i < 20; ++i) copies_of_one_packet();
    for (int i = 0; i < 5; ++i) EXPECT_EQ(copies_of_one_packet(), 1U);
}

TEST(Transport, StopsAtItsWindowAndRefusesAnEndlessQueue) {
    Transport transport;
    transport.send({std::string(10 << 20, 'x')});
    EXPECT_EQ(transport.flush(kStart).size(), ReliableSender::kWindow);
    EXPECT_THROW(transport.send({std::string(6 << 20, 'x')}), Error);
}

TEST(Transport, StallsTheSenderWhileUnreadAndResumesWithoutRepeats) {
    Transport from, to;
    Strings sent;
    for (int i = 0; i < 3000; ++i) {
        from.send({sent.emplace_back(std::to_string(i) + std::string(400, ' '))});
    }
    size_t carried = 0;
    while (const size_t count = carry(from, to)) {
        carried += count;
        carry(to, from);
    }
    EXPECT_LE(carried, Transport::kMaxBacklogBytes / 400 + ReliableSender::kWindow);

    Strings received;
    do {
        for (const std::string& text : drain(to)) received.push_back(text);
        carry(to, from);
    } while (carry(from, to) > 0);
    EXPECT_EQ(received, sent);
}

TEST(Transport, JoinsUnreliableChunksInAnyOrderUntilTheyExpire) {
    Transport transport;
    for (const auto& bytes :
         {chunk(1, 2, 1, "b"), chunk(1, 2, 1, "b"), chunk(2, 2, 0, "c"), chunk(1, 2, 0, "a")}) {
        transport.receive(bytes, kStart);
    }
    transport.receive(chunk(2, 2, 1, "d"), kStart + 31s);
    EXPECT_EQ(drain(transport), Strings{"ab"});
}

TEST(Transport, BoundsIncompleteMessages) {
    Transport transport;
    const std::string bytes(60'000, 'x');
    size_t accepted = 0;
    for (int i = 0; i < 30; ++i) accepted += transport.receive(chunk(i, 2, 0, bytes), kStart);
    EXPECT_EQ(accepted, Transport::kMaxUnreliableSplitBytes / bytes.size());
}

TEST(Transport, BoundsEarlyPacketsButAdmitsTheOneAwaited) {
    Transport transport;
    const std::string bytes(60'000, 'x');
    const auto arrive = [&](int ahead) {
        transport.receive(datagram().u8(3).u16(65500 + ahead).u8(1).bytes(bytes).take(), kStart);
    };
    for (int ahead = 1; ahead < 400; ++ahead) arrive(ahead);
    const size_t acknowledged = transport.flush(kStart).size();
    EXPECT_EQ(acknowledged, ReliableReceiver::kMaxHeldBytes / (bytes.size() + 65));
    arrive(0);
    EXPECT_EQ(drain(transport).size(), acknowledged + 1);
}

TEST(Transport, IgnoresStrayDatagramsButNotAHoleInTheStream) {
    Transport transport;
    for (const std::string& bytes :
         {std::string("HTTP/1.1 400"), datagram().take(), datagram(3).u8(1).u8(1).take(),
          datagram().u8(9).take(), datagram().u8(3).u16(65500).take(), chunk(0, 2, 2, "x")}) {
        EXPECT_FALSE(transport.receive(bytes, kStart)) << hex_encode(bytes);
    }
    EXPECT_TRUE(transport.flush(kStart).empty());
    EXPECT_THROW(transport.receive(datagram().u8(3).u16(65500).u8(3).take(), kStart), DecodeError);
}

TEST(Transport, AnswersDamagedDatagramsWithAcknowledgementsAlone) {
    Transport from;
    for (int i = 1; i < 20; ++i) from.send({std::string(i * 70, 'x'), 0, i % 3 > 0});
    const Strings datagrams = from.flush(kStart);
    test::check_property([&](uint32_t seed) {
        std::mt19937 random(seed);
        Transport to;
        for (std::string bytes : datagrams) {
            bytes[7 + random() % 10] = static_cast<char>(random() % 5);
            if (random() % 4 == 0) bytes.resize(random() % 20);
            try {
                to.receive(bytes, kStart);
            } catch (const DecodeError&) {
                break;
            }
        }
        for (const std::string& reply : to.flush(kStart)) RC_ASSERT(reply.size() == 11U);
    });
}

}  // namespace
}  // namespace goanna::net
