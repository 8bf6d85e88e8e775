// Headless players for a server on this machine. tools/bench/load.py runs it.

#include <fmt/core.h>

#include <atomic>
#include <csignal>
#include <numbers>
#include <thread>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "flyer.h"
#include "greedy.h"

namespace goanna::crowd {
namespace {

constexpr const char* kUsage =
    "usage: goanna_crowd PORT fly PLAYERS SPREAD SPEED RANGE\n"
    "       goanna_crowd PORT greedy VICE[,VICE...]\n"
    "It runs until it is interrupted, and then prints a line of JSON for each player.\n";
constexpr std::chrono::milliseconds kTick{40};
constexpr int kMaxPlayers = 1000;

std::atomic<bool> stopping = false, failed = false;

template <typename T>
T number(std::string_view text) {
    const std::optional<T> value = parse_number<T>(text);
    if (!value) throw Error("'{}' is not a number in range", text);
    return *value;
}

std::vector<std::unique_ptr<Visitor>> invite(const std::vector<std::string_view>& words) {
    std::vector<std::unique_ptr<Visitor>> visitors;
    if (words.size() == 3 && words[1] == "greedy") {
        visitors.push_back(make_greedy(number<uint16_t>(words[0]), "greedy", words[2]));
    } else if (words.size() == 6 && words[1] == "fly") {
        const int players = number<int>(words[2]);
        if (players > kMaxPlayers) throw Error("there may be {} players at most", kMaxPlayers);
        for (int i = 0; i < players; ++i) {
            visitors.push_back(
                make_flyer(number<uint16_t>(words[0]), fmt::format("flyer{}", i),
                           {2 * std::numbers::pi_v<float> * i / players, number<float>(words[3]),
                            number<float>(words[4]), number<float>(words[5])}));
        }
    }
    return visitors;
}

void drive(Visitor& visitor) {
    try {
        for (; !stopping; std::this_thread::sleep_for(kTick)) visitor.tick(seconds_now());
    } catch (const Error& error) {
        log::warning("a player is lost: {}", error.what());
        failed = true;
    }
}

int run(const std::vector<std::string_view>& words) {
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stopping = true; });
    const std::vector<std::unique_ptr<Visitor>> visitors = invite(words);
    if (visitors.empty()) {
        fmt::print(stderr, "{}", kUsage);
        return 2;
    }
    {
        std::vector<std::jthread> threads;
        threads.reserve(visitors.size());
        for (const auto& visitor : visitors) threads.emplace_back(drive, std::ref(*visitor));
    }
    for (const auto& visitor : visitors) fmt::print("{}\n", visitor->report());
    return failed ? 1 : 0;
}

}  // namespace
}  // namespace goanna::crowd

int main(int argc, char** argv) {
    try {
        return goanna::crowd::run({argv + 1, argv + argc});
    } catch (const std::exception& error) {
        goanna::log::warning("{}", error.what());
        return 1;
    }
}
