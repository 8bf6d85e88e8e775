#include "media/http_fetcher.h"

#include <curl/curl.h>

#include <cstdlib>
#include <deque>
#include <map>
#include <thread>

#include "base/encoding.h"
#include "base/error.h"
#include "base/log.h"
#include "base/mailbox.h"
#include "media/disk_cache.h"
#include "media/hash_index.h"

namespace goanna::media {
namespace {

constexpr long kStallBytesPerSecond = 2048;
constexpr int kPollMilliseconds = 1000;

size_t append(char* data, size_t /*one*/, size_t size, void* target) {
    auto& content = *static_cast<std::string*>(target);
    if (content.size() + size > kMaxMediaFileBytes) return 0;
    content.append(data, size);
    return size;
}

void configure(CURL* easy, const std::string& url, std::string& content) {
    curl_easy_setopt(easy, CURLOPT_URL, url.c_str());
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(easy, CURLOPT_MAXREDIRS, kMaxHttpRedirects);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, kMaxHttpSeconds);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, kMaxHttpStallSeconds);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, kMaxHttpStallSeconds);
    curl_easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, kStallBytesPerSecond);
    curl_easy_setopt(easy, CURLOPT_MAXFILESIZE, static_cast<long>(kMaxMediaFileBytes));
    curl_easy_setopt(easy, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    // Leaving must not wait for a name to resolve.
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "Goanna");
    if (const char* trusted = std::getenv("SSL_CERT_FILE"))
        curl_easy_setopt(easy, CURLOPT_CAINFO, trusted);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, append);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &content);
}

CURLM* start_curl() {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    return started == CURLE_OK ? curl_multi_init() : nullptr;
}

}  // namespace

class HttpFetcher::Engine {
public:
    struct Request {
        /// Empty for the index.
        std::string sha1;
        Done done;
        size_t remote = 0;
        std::string content;
    };

    explicit Engine(const WebSources& sources) : referrer_(sources.referrer) {
        for (const std::string& url : sources.urls) {
            const bool on_web = url.starts_with("http://") || url.starts_with("https://");
            if (!multi_ || !on_web || remotes_.size() == kMaxRemoteServers) continue;
            if (sources.indexed)
                waiting_.push_back({.done = [](const auto&) {}, .remote = remotes_.size()});
            remotes_.push_back({url});
        }
        thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    }

    void add(Request request) {
        if (remotes_.empty()) return request.done(std::nullopt);
        inbox_.post(std::move(request));
        curl_multi_wakeup(multi_.get());
    }

private:
    struct Remote {
        std::string url;
        int failures = 0;
        std::optional<HashIndex> index;
        /// While the index is on its way: the requests that wait for it.
        std::optional<std::vector<Request>> held;

        bool may_have(const std::string& sha1) const {
            return !given_up() && (!index || index->contains(sha1));
        }
        bool given_up() const { return failures >= kMaxHttpFailures; }
    };

    void run(const std::stop_token& stop) {
        if (!multi_) return;
        const std::stop_callback wake(stop, [this] { curl_multi_wakeup(multi_.get()); });
        while (!stop.stop_requested()) {
            for (Request& request : inbox_.take()) waiting_.push_back(std::move(request));
            for (; !waiting_.empty() && active_.size() < kMaxHttpTransfers; waiting_.pop_front()) {
                start(std::move(waiting_.front()));
            }
            int count = 0;
            curl_multi_perform(multi_.get(), &count);
            if (const CURLMsg* message = curl_multi_info_read(multi_.get(), &count)) {
                finish(message->easy_handle, message->data.result);
            } else {
                curl_multi_poll(multi_.get(), nullptr, 0, kPollMilliseconds, nullptr);
            }
        }
        while (!active_.empty()) release(active_.begin()->first);
    }

    void start(Request request) {
        while (request.remote < remotes_.size() &&
               !remotes_[request.remote].may_have(request.sha1)) {
            ++request.remote;
        }
        if (request.remote < remotes_.size() && remotes_[request.remote].held)
            return remotes_[request.remote].held->push_back(std::move(request));
        CURL* easy = request.remote < remotes_.size() ? curl_easy_init() : nullptr;
        if (easy == nullptr) return request.done(std::nullopt);
        Request& active = active_[easy] = std::move(request);
        Remote& remote = remotes_[active.remote];
        if (active.sha1.empty()) remote.held.emplace();
        configure(easy, remote.url + (remote.held ? "index.mth" : hex_encode(active.sha1)),
                  active.content);
        if (!referrer_.empty()) curl_easy_setopt(easy, CURLOPT_REFERER, referrer_.c_str());
        curl_multi_add_handle(multi_.get(), easy);
    }

    Request release(CURL* easy) {
        Request request = std::move(active_.extract(easy).mapped());
        curl_multi_remove_handle(multi_.get(), easy);
        curl_easy_cleanup(easy);
        return request;
    }

    void finish(CURL* easy, CURLcode result) {
        Request request = release(easy);
        Remote& remote = remotes_[request.remote];
        if (request.sha1.empty()) return take_index(remote, result, request.content);
        if (result == CURLE_OK && sha1(request.content) == request.sha1) {
            if (!remote.given_up()) remote.failures = 0;
            return request.done(std::move(request.content));
        }
        count_failure(remote, result);
        waiting_.push_back({std::move(request.sha1), std::move(request.done), request.remote + 1});
    }

    void take_index(Remote& remote, CURLcode result, std::string_view content) {
        if (result != CURLE_OK) count_failure(remote, result);
        try {
            if (result == CURLE_OK) remote.index.emplace(content);
        } catch (const DecodeError& error) {
            log::warning("ignoring the index of {:.80}: {}", remote.url, error.what());
        }
        for (Request& request : *remote.held) waiting_.push_back(std::move(request));
        remote.held.reset();
    }

    static void count_failure(Remote& remote, CURLcode result) {
        if (remote.given_up()) return;
        remote.failures += result == CURLE_OPERATION_TIMEDOUT ? kMaxHttpFailures : 1;
        if (!remote.given_up()) return;
        log::warning("giving up on media from {:.80}: {}", remote.url,
                     result == CURLE_OK ? "wrong content" : curl_easy_strerror(result));
    }

    std::string referrer_;
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{start_curl(), curl_multi_cleanup};
    std::vector<Remote> remotes_;
    Mailbox<Request> inbox_;
    std::deque<Request> waiting_;
    std::map<CURL*, Request> active_;
    std::jthread thread_;
};

HttpFetcher::HttpFetcher(const WebSources& sources) : engine_(std::make_unique<Engine>(sources)) {}

HttpFetcher::~HttpFetcher() = default;

void HttpFetcher::fetch(std::string sha1, Done done) {
    engine_->add({std::move(sha1), std::move(done)});
}

}  // namespace goanna::media
