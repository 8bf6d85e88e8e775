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

struct WebSources {
    /// Tried in this order.
    std::vector<std::string> urls;
    /// Names the game server, since some web servers serve only their own.
    std::string referrer;
    /// Whether to ask each only for what its `index.mth` lists, if it has one.
    bool indexed = false;
};

/// Fetches media from the web servers that a Luanti server names, which keep each file under its
/// SHA-1 in hex. Speaks only HTTP and HTTPS, on a thread of its own.
class HttpFetcher {
public:
    /// Called on the fetcher's thread, with content that matches the hash, or nothing.
    using Done = std::function<void(std::optional<std::string> content)>;

    explicit HttpFetcher(const WebSources& sources);
    /// Drops what is unfinished.
    ~HttpFetcher();

    /// `sha1` is the 20 raw bytes. Callers bound what they ask for.
    void fetch(std::string sha1, Done done);

private:
    class Engine;
    std::unique_ptr<Engine> engine_;
};

}  // namespace goanna::media
