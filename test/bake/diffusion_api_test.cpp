#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include "import_fixture.h"

namespace goanna::bake {
namespace {

/// Answers /terrain on the loopback, with ground that rises along i twice as fast as along j.
class MockApi {
public:
    /// `spoil` may change each whole reply.
    explicit MockApi(const std::function<void(std::string&)>& spoil) {
        sockaddr_in at{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof at;
        auto* generic = reinterpret_cast<sockaddr*>(&at);
        EXPECT_EQ(::bind(listener_, generic, size) | ::listen(listener_, 4) |
                      ::getsockname(listener_, generic, &size),
                  0);
        address = fmt::format("http://127.0.0.1:{}/", ntohs(at.sin_port));
        server_ = std::thread([this, spoil] {
            for (int client = 0; (client = ::accept(listener_, nullptr, nullptr)) >= 0;
                 ::close(client)) {
                std::string request;
                for (char letter = 0;
                     !request.ends_with("\r\n\r\n") && ::read(client, &letter, 1) == 1;) {
                    request += letter;
                }
                std::string reply = answer(request);
                spoil(reply);
                ::send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
            }
        });
    }
    ~MockApi() {
        ::shutdown(listener_, SHUT_RDWR);
        server_.join();
        ::close(listener_);
    }

    std::string address;

private:
    static std::string answer(const std::string& request) {
        int i1 = 0, j1 = 0, i2 = 0, j2 = 0, scale = 0;
        std::sscanf(request.c_str(), "GET /terrain?i1=%d&j1=%d&i2=%d&j2=%d&scale=%d", &i1, &j1, &i2,
                    &j2, &scale);
        std::vector<int16_t> heights;
        std::vector<float> climate;
        for (int i = i1; i < i2; ++i) {
            for (int j = j1; j < j2; ++j) {
                heights.push_back(100 * scale + 2 * i + j);
                climate.insert(climate.end(), {12.5, 700, 1000.0f + j, 35});
            }
        }
        return fmt::format("HTTP/1.1 200 OK\r\nX-Height: {}\r\nx-width: {}\r\n\r\n", i2 - i1,
                           j2 - j1) +
               bytes_of(heights) + bytes_of(climate);
    }

    int listener_ = ::socket(AF_INET, SOCK_STREAM, 0);
    std::thread server_;
};

using DiffusionApi = Import;

TEST_F(DiffusionApi, GivesHeightsAndClimateWithIAlongZ) {
    const MockApi api([](std::string&) {});
    options_.read = {.api_region = {-10, 5, 20, 605}, .api_scale = 2};
    const Survey read = survey({api.address});
    EXPECT_EQ(read.datum.pixel_m, 15);
    ASSERT_EQ(read.height.width, 600);
    EXPECT_NEAR(read.datum.real_m(read.height(550, 12)), 200 + 2 * 2 + 555, 0.1);
    EXPECT_THAT((std::array{read.climate[0](550, 12), read.climate[1](550, 12),
                            read.climate[2](550, 12), read.climate[3](550, 12)}),
                testing::ElementsAre(12.5, 700, 1555, 35));
}

TEST_F(DiffusionApi, BadAnswersAreRefusedInALine) {
    options_.read.api_region = {0, 0, 8, 8};
    const auto expect_refused = [&](const char* words, void (*spoil)(std::string&)) {
        const MockApi api(spoil);
        EXPECT_THAT([&] { survey({api.address}); }, refuses(words));
    };
    expect_refused("8 by 8 samples", [](std::string& reply) { reply.pop_back(); });
    expect_refused("8 by 8 samples", [](std::string& reply) { reply += "more"; });
    expect_refused("8 by 8 samples", [](std::string& reply) { reply[reply.find('8')] = '9'; });
    expect_refused("status 500", [](std::string& reply) { reply[reply.find('2')] = '5'; });
    expect_refused("server is running", [](std::string& reply) { reply.clear(); });
    options_.read.api_region = {0, 0, 8, 99'999};
    expect_refused("--region", [](std::string&) {});
}

}  // namespace
}  // namespace goanna::bake
