#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace goanna::media {

constexpr size_t kMaxRemoteServers = 4, kMaxHttpTransfers = 8;
constexpr long kMaxHttpRedirects = 3;
/// For one file, and for any time that it spends connecting or nearly stalled.
constexpr long kMaxHttpSeconds = 60, kMaxHttpStallSeconds = 5;
/// A remote server is given up after this many failures in a row, or at its first timeout.
constexpr int kMaxHttpFailures = 32;

/// Fetches media from the web servers that a Luanti server names, which keep each file under its
/// SHA-1 in hex. Speaks only HTTP and HTTPS, on a thread of its own.
class HttpFetcher {
public:
    /// Called on the fetcher's thread, with content that matches the hash, or nothing.
    using Done = std::function<void(std::optional<std::string> content)>;

    /// The servers are tried in this order.
    explicit HttpFetcher(const std::vector<std::string>& urls);
    /// Drops what is unfinished.
    ~HttpFetcher();

    /// `sha1` is the 20 raw bytes. Callers bound what they ask for.
    void fetch(std::string sha1, Done done);

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace goanna::media
