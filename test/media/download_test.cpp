#include "media/download.h"

#include <gmock/gmock.h>

#include <future>

#include "base/error.h"
#include "base/files.h"
#include "media/disk_cache.h"
#include "media/hash_index.h"
#include "media/http_fetcher.h"
#include "media/pushes.h"
#include "media/textures.h"
#include "media/web_server.h"
#include "support/scratch_dir.h"

namespace goanna::media {
namespace {

namespace fs = std::filesystem;
using test::WebServer;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

const std::string kIndexHeader("MTHS\0\1", 6);

class Downloads : public testing::Test, public Executor {
protected:
    void submit(Job job) override { jobs.push_back(std::move(job)); }

    std::vector<std::string> step(Download& download) {
        for (const Job& job : std::exchange(jobs, {})) job();
        return download.poll();
    }

    void fetch_all(Download& download) {
        for (const std::string& name : step(download)) download.receive(name, "of " + name);
        step(download);
    }

    /// The names that the web left to the server.
    std::vector<std::string> fall_back(const std::vector<AnnouncedFile>& files) {
        Download download(files, sources, *this);
        std::vector<std::string> asked;
        while (!download.library()) {
            for (const std::string& name : step(download)) {
                download.receive(asked.emplace_back(name), "of " + name);
            }
            std::this_thread::yield();
        }
        for (const auto& file : files) {
            EXPECT_EQ(sha1(*download.library()->read(file.name)), file.sha1);
        }
        return asked;
    }

    std::vector<fs::path> files_on_disk() const {
        std::vector<fs::path> paths;
        for (const auto& entry : fs::recursive_directory_iterator(scratch.path())) {
            if (entry.is_regular_file()) paths.push_back(entry.path());
        }
        return paths;
    }

    std::vector<Job> jobs;
    test::ScratchDir scratch;
    const fs::path cache = scratch / "cache";
    MediaSources sources{std::make_shared<DiskCache>(cache)};
    const std::vector<AnnouncedFile> two = {{"a.png", sha1("of a.png")},
                                            {"../../b.png", sha1("of ../../b.png")}};
};

TEST_F(Downloads, RequestOnceThenComeFromTheCache) {
    Download cold(two, sources, *this);
    EXPECT_THAT(cold.poll(), IsEmpty());
    EXPECT_THAT(step(cold), UnorderedElementsAre("a.png", "../../b.png"));
    cold.receive("a.png", "of a.png");
    cold.receive("a.png", "of a.png");
    cold.receive("unasked.png", "x");
    EXPECT_THAT(step(cold), IsEmpty());
    EXPECT_EQ(cold.progress().files_done, 1);
    EXPECT_EQ(cold.library(), nullptr);
    cold.receive("../../b.png", "of ../../b.png");
    step(cold);
    ASSERT_NE(cold.library(), nullptr);
    EXPECT_THAT(files_on_disk(), UnorderedElementsAre(cache / "sha1-v1" / hex_encode(two[0].sha1),
                                                      cache / "sha1-v1" / hex_encode(two[1].sha1)));

    Download warm(two, sources, *this);
    EXPECT_THAT(step(warm), IsEmpty());
    ASSERT_NE(warm.library(), nullptr);
    EXPECT_EQ(*warm.library()->find("a.png"), "of a.png");
}

TEST_F(Downloads, FetchADamagedCacheFileAgain) {
    Download first(two, sources, *this);
    fetch_all(first);
    write_file(cache / "sha1-v1" / hex_encode(two[0].sha1), "of a.pn");
    Download second(two, sources, *this);
    EXPECT_THAT(step(second), UnorderedElementsAre("a.png"));
}

TEST_F(Downloads, LeaveOutWrongAndUnsentFiles) {
    Download download(two, sources, *this);
    step(download);
    download.receive("a.png", "something else");
    download.stop_waiting();
    step(download);
    ASSERT_NE(download.library(), nullptr);
    EXPECT_EQ(download.library()->size(), 0);
    EXPECT_THAT(files_on_disk(), IsEmpty());
}

TEST_F(Downloads, WorkWithoutAWritableCache) {
    write_file(cache, "a file where the folder should be");
    Download download(two, sources, *this);
    fetch_all(download);
    ASSERT_NE(download.library(), nullptr);
    EXPECT_EQ(download.library()->size(), 2);
}

TEST_F(Downloads, SkipRepeatedNames) {
    Download download({two[0], two[0]}, sources, *this);
    EXPECT_EQ(download.progress().files_total, 1);
    EXPECT_THAT(step(download), UnorderedElementsAre("a.png"));

    Download nothing({}, sources, *this);
    nothing.poll();
    EXPECT_NE(nothing.library(), nullptr);
}

TEST_F(Downloads, KeepToTheirLimits) {
    std::vector<AnnouncedFile> many;
    for (size_t i = 0; i <= kMaxNamesPerRequest; ++i) many.push_back({std::to_string(i), "hash"});
    Download download(many, sources, *this);
    EXPECT_EQ(step(download).size(), kMaxNamesPerRequest);
    EXPECT_EQ(step(download).size(), 1);
    many.resize(kMaxMediaFiles + 1);
    EXPECT_THROW(Download(many, sources, *this), Error);
}

TEST_F(Downloads, CacheDropsWhatWasUsedLongestAgo) {
    DiskCache disk(cache);
    for (const char* content : {"one", "two"}) disk.write(sha1(content), content);
    for (const fs::path& path : files_on_disk()) {
        fs::last_write_time(path, fs::last_write_time(path) - std::chrono::hours(1));
    }
    disk.read(sha1("one"));
    disk.trim(5);
    EXPECT_EQ(disk.read(sha1("one")), "one");
    EXPECT_EQ(disk.read(sha1("two")), std::nullopt);
}

TEST_F(Downloads, LeaveAllButImagesOnDisk) {
    for (int visit = 0; visit < 2; ++visit) {
        Download download({{"a.ogg", sha1("of a.ogg")}}, sources, *this);
        fetch_all(download);
        EXPECT_EQ(download.library()->find("a.ogg"), nullptr);
        EXPECT_EQ(*download.library()->read("a.ogg"), "of a.ogg");
    }
}

TEST_F(Downloads, StockTexturesFillInForTheServers) {
    sources.stock_folder = GOANNA_SOURCE_DIR "/builtin/textures";
    Download download({{"heart.png", sha1("of heart.png")}}, sources, *this);
    fetch_all(download);
    const Library& library = *download.library();
    EXPECT_EQ(*library.find("heart.png"), "of heart.png");
    EXPECT_THAT(library.names_starting("heart"), ElementsAre("heart.png", "heart_gone.png"));
    EXPECT_EQ(Textures(library).evaluate("player.png").height, 32);
    EXPECT_EQ(library.read("../settingtypes.txt"), nullptr);
}

TEST_F(Downloads, TryEachWebServerAndThenTheServer) {
    WebServer empty([](const std::string&) { return WebServer::answer("404 Not Found"); });
    WebServer partial([&](const std::string& path) {
        if (path == "/moved") return WebServer::answer("200 OK", "of a.png");
        return path == "/" + hex_encode(two[0].sha1)
                   ? WebServer::answer("302 Found\r\nLocation: /moved")
                   : WebServer::answer("200 OK", "not what was announced");
    });
    sources.web.urls = {empty.url(), partial.url()};
    EXPECT_THAT(fall_back(two), ElementsAre("../../b.png"));
    EXPECT_THAT(fall_back(two), IsEmpty());
    EXPECT_EQ(empty.requests, 2);
}

TEST_F(Downloads, AskAWebServerOnlyForWhatItsIndexLists) {
    WebServer listing([&](const std::string& path) {
        return WebServer::answer("200 OK",
                                 path == "/index.mth" ? kIndexHeader + two[0].sha1 : "of a.png");
    });
    WebServer unlisted([](const std::string& path) {
        return WebServer::answer("200 OK", path == "/index.mth" ? "<html>" : "of ../../b.png");
    });
    sources.web = {.urls = {listing.url(), unlisted.url()}, .indexed = true};
    EXPECT_THAT(fall_back(two), IsEmpty());
    EXPECT_EQ(listing.requests, 2);
    EXPECT_EQ(unlisted.requests, 2);
}

TEST(HashIndexTest, HoldsExactlyItsHashesAndRefusesEveryCutOne) {
    std::string file = kIndexHeader;
    for (int i = 0; i < 20; i += 2) file += sha1(std::to_string(i));
    for (size_t size = 0; size <= file.size(); ++size) {
        if (size < kIndexHeader.size() || (size - kIndexHeader.size()) % 20 != 0) {
            EXPECT_THROW(HashIndex(file.substr(0, size)), DecodeError) << size;
            continue;
        }
        const HashIndex index(file.substr(0, size));
        for (size_t i = 0; i < 20; ++i)
            EXPECT_EQ(index.contains(sha1(std::to_string(i))), i % 2 == 0 && i / 2 < size / 20);
    }
}

TEST_F(Downloads, RefuseOtherSchemesEndlessRedirectsAndHugeAnswers) {
    const fs::path own = scratch / hex_encode(two[0].sha1);
    write_file(own, "of a.png");
    WebServer to_file([&](const std::string&) {
        return WebServer::answer("302 Found\r\nLocation: file://" + own.string());
    });
    WebServer loop(
        [](const std::string&) { return WebServer::answer("302 Found\r\nLocation: /"); });
    sources.web.urls = {"file://" + scratch.path().string() + "/", to_file.url(), loop.url()};
    EXPECT_THAT(fall_back({two[0]}), ElementsAre("a.png"));
    EXPECT_EQ(loop.requests, 1 + kMaxHttpRedirects);

    const std::string huge(kMaxMediaFileBytes + 1, 'x');
    WebServer generous([&](const std::string&) { return WebServer::answer("200 OK", huge); });
    std::promise<bool> fetched;
    HttpFetcher fetcher({.urls = {generous.url()}});
    fetcher.fetch(sha1(huge), [&](const auto& content) { fetched.set_value(content.has_value()); });
    EXPECT_FALSE(fetched.get_future().get());
}

TEST_F(Downloads, GiveUpOnAWebServerThatKeepsFailing) {
    WebServer broken([](const std::string&) { return WebServer::answer("500 Broken"); });
    sources.web.urls = {broken.url()};
    std::vector<AnnouncedFile> many;
    for (int i = 0; i < 100; ++i)
        many.push_back({std::to_string(i), sha1(fmt::format("of {}", i))});
    EXPECT_EQ(fall_back(many).size(), many.size());
    EXPECT_LE(broken.requests, kMaxHttpFailures + kMaxHttpTransfers);
}

TEST_F(Downloads, PushesArriveInOrderAndAreAcknowledgedEvenIfLost) {
    Pushes pushes(*this);
    const auto poll = [&](double now) {
        pushes.poll(now);
        for (const Job& job : std::exchange(jobs, {})) job();
        return pushes.poll(now);
    };
    pushes.add({"a.ogg", sha1("first"), false}, 7);
    pushes.add({"a.ogg", sha1("second"), false}, 8);
    EXPECT_THAT(poll(0).wanted, IsEmpty());
    pushes.start(std::make_shared<Library>(Library::Files{{"old.png", "old"}}), sources);
    uint32_t token = 7;
    for (const char* content : {"first", "second"}) {
        EXPECT_THAT(poll(0).wanted, ElementsAre("a.ogg"));
        pushes.receive("a.ogg", content);
        const Pushes::News news = poll(0);
        EXPECT_THAT(news.tokens, ElementsAre(token++));
        EXPECT_EQ(*news.library->read("a.ogg"), content);
        EXPECT_EQ(*news.library->read("old.png"), "old");
    }
    EXPECT_THAT(files_on_disk(), IsEmpty());

    pushes.add({"lost.png", sha1("lost")}, 9);
    poll(0);
    EXPECT_THAT(poll(kPushSilenceSeconds).tokens, IsEmpty());
    EXPECT_THAT(poll(kPushSilenceSeconds + 1).tokens, ElementsAre(9));
}

}  // namespace
}  // namespace goanna::media
