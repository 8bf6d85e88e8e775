#include "media/download.h"

#include <gmock/gmock.h>

#include "base/error.h"
#include "base/files.h"
#include "media/disk_cache.h"
#include "media/image_codec.h"
#include "support/scratch_dir.h"

namespace goanna::media {
namespace {

namespace fs = std::filesystem;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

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
    const std::vector<AnnouncedFile> two = {{"a.png", sha1("of a.png")},
                                            {"../../b.png", sha1("of ../../b.png")}};
};

TEST_F(Downloads, RequestOnceThenComeFromTheCache) {
    Download cold(two, cache, *this);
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

    Download warm(two, cache, *this);
    EXPECT_THAT(step(warm), IsEmpty());
    ASSERT_NE(warm.library(), nullptr);
    EXPECT_EQ(*warm.library()->find("a.png"), "of a.png");
}

TEST_F(Downloads, FetchADamagedCacheFileAgain) {
    Download first(two, cache, *this);
    fetch_all(first);
    write_file(cache / "sha1-v1" / hex_encode(two[0].sha1), "of a.pn");
    Download second(two, cache, *this);
    EXPECT_THAT(step(second), UnorderedElementsAre("a.png"));
}

TEST_F(Downloads, LeaveOutWrongAndUnsentFiles) {
    Download download(two, cache, *this);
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
    Download download(two, cache, *this);
    fetch_all(download);
    ASSERT_NE(download.library(), nullptr);
    EXPECT_EQ(download.library()->size(), 2);
}

TEST_F(Downloads, SkipFilteredAndRepeatedNames) {
    Download download({two[0], two[0], {"a.ogg", sha1("")}}, cache, *this, is_image_name);
    EXPECT_EQ(download.progress().files_total, 1);
    EXPECT_THAT(step(download), UnorderedElementsAre("a.png"));

    Download nothing({}, cache, *this);
    nothing.poll();
    EXPECT_NE(nothing.library(), nullptr);
}

TEST_F(Downloads, KeepToTheirLimits) {
    std::vector<AnnouncedFile> many;
    for (size_t i = 0; i <= kMaxNamesPerRequest; ++i) many.push_back({std::to_string(i), "hash"});
    Download download(many, cache, *this);
    EXPECT_EQ(step(download).size(), kMaxNamesPerRequest);
    EXPECT_EQ(step(download).size(), 1);
    many.resize(kMaxMediaFiles + 1);
    EXPECT_THROW(Download(many, cache, *this), Error);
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

}  // namespace
}  // namespace goanna::media
