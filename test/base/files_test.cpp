#include "base/files.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <latch>

#include "base/error.h"
#include "base/folders.h"
#include "base/mailbox.h"
#include "base/worker_pool.h"
#include "support/scratch_dir.h"

namespace goanna {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

long count_entries(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

TEST(Files, AreReplacedWithoutDisturbingAReader) {
    const test::ScratchDir scratch;
    const fs::path path = scratch / "new folder/file";
    write_file(path, "old");
    std::ifstream reader(path);
    write_file(path, std::string("n\0w", 3));
    std::string seen;
    reader >> seen;
    EXPECT_EQ(seen, "old");
    EXPECT_EQ(read_file(path, 3), std::string("n\0w", 3));
    EXPECT_EQ(count_entries(path.parent_path()), 1);
}

TEST(Files, AreNamedWhenTheyCannotBeRead) {
    const test::ScratchDir scratch;
    write_file(scratch / "big", "12345");
    EXPECT_THAT([&] { read_file(scratch / "big", 4); }, ThrowsMessage<Error>(HasSubstr("big is")));
    EXPECT_THAT([&] { read_file(scratch / "gone", 4); }, ThrowsMessage<Error>(HasSubstr("gone")));
    EXPECT_THROW(read_file(scratch.path(), 4), Error);
}

TEST(Files, LeaveNothingBehindWhenAWriteFails) {
    const test::ScratchDir scratch;
    fs::create_directory(scratch / "folder");
    EXPECT_THROW(write_file(scratch / "folder", "x"), Error);
    EXPECT_EQ(count_entries(scratch.path()), 1);
}

TEST(FilesDeathTest, LeaveNothingBehindWhenTheWriterIsKilled) {
    const test::ScratchDir scratch;
    if (!Descriptor(::open(scratch.path().c_str(), O_TMPFILE | O_WRONLY, 0600)))
        GTEST_SKIP() << "this file system has no unnamed files";
    write_file(scratch / "file", "old");
    const auto die_halfway = [&] {
        const rlimit half{5, 5};
        ::setrlimit(RLIMIT_FSIZE, &half);
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        write_file(scratch / "file", "0123456789");
    };
    EXPECT_EXIT(die_halfway(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(read_file(scratch / "file", 10), "old");
    EXPECT_EQ(count_entries(scratch.path()), 1);
}

TEST(StagingFolder, RemovesThoseThatAreAbandonedAndNoOthers) {
    const test::ScratchDir scratch;
    write_file(scratch / ".job-0123abcd/half", "");
    write_file(scratch / ".job-precious/whole", "");
    {
        const StagingFolder first(scratch.path(), ".job-"), second(scratch.path(), ".job-");
        EXPECT_TRUE(fs::exists(first.path()));
        EXPECT_FALSE(fs::exists(scratch / ".job-0123abcd"));
        const StagingFolder deeper(scratch / "made/for it", ".job-");
    }
    EXPECT_TRUE(fs::exists(scratch / ".job-precious/whole"));
    EXPECT_EQ(count_entries(scratch.path()), 1);
}

TEST(Files, CanBeSecret) {
    const test::ScratchDir scratch;
    write_file(scratch / "key", "public");
    write_file(scratch / "key", "secret", {.secret = true});
    EXPECT_EQ(fs::status(scratch / "key").permissions(), static_cast<fs::perms>(0600));
}

TEST(Files, AreWrittenIntoAPipe) {
    const test::ScratchDir scratch;
    ASSERT_EQ(::mkfifo((scratch / "pipe").c_str(), 0600), 0);
    const int reader = ::open((scratch / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
    write_file(scratch / "pipe", "abc");
    char buffer[8];
    EXPECT_EQ(::read(reader, buffer, sizeof buffer), 3);
    ::close(reader);
}

TEST(WorkerPool, StartsJobsInOrderAndTakesMoreFromAJob) {
    Mailbox<int> results;
    std::latch queued(1), done(1);
    WorkerPool pool(1);
    pool.submit([&] {
        queued.wait();
        pool.submit([&] { done.count_down(); });
    });
    for (const int number : {1, 2, 3}) pool.submit([&results, number] { results.post(number); });
    queued.count_down();
    done.wait();
    EXPECT_THAT(results.take(), ElementsAre(1, 2, 3));
}

TEST(WorkerPool, RunsJobsSideBySideAndWaitsForThem) {
    Mailbox<int> results;
    std::latch all_running(3);
    {
        WorkerPool pool(2);
        for (int i = 0; i < 2; ++i) {
            pool.submit([&] {
                all_running.arrive_and_wait();
                results.post(1);
            });
        }
        all_running.arrive_and_wait();
    }
    EXPECT_THAT(results.take(), ElementsAre(1, 1));
}

}  // namespace
}  // namespace goanna
