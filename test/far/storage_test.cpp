#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "base/compress.h"
#include "base/files.h"
#include "far/stored_blocks.h"
#include "far/stored_blocks_codec.h"
#include "fixtures.h"
#include "support/property.h"
#include "support/scratch_dir.h"
#include "world/block_codec.h"
#include "world/block_store.h"
#include "world/name_order.h"

namespace goanna::far {
namespace {

namespace fs = std::filesystem;
using namespace fixtures;
using testing::HasSubstr;
using world::BlockStore;

constexpr Vec3i kTower{94, 2, -1};  // 1,504 nodes east
constexpr std::string_view kGranted = "far_rendering=true\nfar_rendering_distance=4096";

const world::BlockPtr& tower() {
    static const world::BlockPtr kBlock = make_block(
        {}, [](Vec3i node) { return node.x == 5 && node.z == 5 ? kStone : world::kAir; });
    return kBlock;
}

class ManualExecutor : public Executor {
public:
    void submit(Job job) override { jobs_.push_back(std::move(job)); }
    void run() {
        for (const Job& job : std::exchange(jobs_, {})) job();
    }

private:
    std::vector<Job> jobs_;
};

/// One run of the client.
struct Client {
    explicit Client(const StoreOptions& options, const Materials& game = materials())
        : context(context_for(game)), store(context, voxels, disk, options) {}
    ~Client() {
        store.flush();
        disk.run();
    }
    static FeedContext context_for(const Materials& game) {
        FeedContext made = make_context(kGranted);
        made.materials = game;
        return made;
    }

    void save(Vec3i position) { store.save(position, tower(), tower_lod); }
    void step() { store.update(view, now += 0.3); }
    Client& settle() {
        for (int round = 0; round < 200; ++round) {
            disk.run();
            step();
            if (store.pending() == 0) return *this;
        }
        ADD_FAILURE() << "it never settled";
        return *this;
    }
    int level(Vec3i block) const {
        return voxels.find(block) ? voxels.find(block)->lod->finest : -1;
    }

    BlockLodPtr tower_lod = lod_of(*tower());
    FeedContext context;
    VoxelMap voxels;
    ManualExecutor disk;
    StoredBlocks store;
    View view;
    double now = 0;
};

class Storage : public testing::Test {
protected:
    fs::path file() const {
        return options.folder /
               world::block_store_name(options.server, options.map_seed, *materials().defs);
    }
    size_t blocks_after_restart() const { return Client(options).settle().voxels.blocks(); }
    uint64_t bytes_on_disk() const {
        uint64_t total = 0;
        for (const auto& entry : fs::directory_iterator(options.folder)) total += entry.file_size();
        return total;
    }
    /// Uses a client that cannot store, which must say so once.
    void expect_no_cache(const char* cause) {
        testing::internal::CaptureStderr();
        for (Client client(options); client.now < 10;) {
            client.save({});
            EXPECT_EQ(client.settle().voxels.blocks(), 0U);
        }
        const std::string log = testing::internal::GetCapturedStderr();
        EXPECT_THAT(log, HasSubstr(cause));
        EXPECT_EQ(std::ranges::count(log, '\n'), 1);
    }

    test::ScratchDir scratch;
    StoreOptions options{scratch / "blocks", "example.org:30000", 7};
};

TEST(StoredLod, SurvivesEncodingAndRefusesDamage) {
    const BlockLodPtr lod =
        lod_of(*make_ground_block({}, [](int x, int z) { return (x + z) / 2; }));
    const std::string encoded = encode_lod(*lod), body = zstd_decompress(encoded, 4096);
    EXPECT_EQ(decode_lod(encoded).columns, lod->columns);
    EXPECT_EQ(encode_lod(decode_lod(encoded)), encoded);
    for (size_t size = 0; size < body.size(); ++size) {
        EXPECT_THROW(decode_lod(zstd_compress(body.substr(0, size))), DecodeError);
    }
    test::check_property(
        [&] {
            std::string damaged = body;
            damaged[*rc::gen::inRange<size_t>(0, body.size())] = *rc::gen::arbitrary<char>();
            BlockLod read;
            try {
                read = decode_lod(zstd_compress(damaged));
            } catch (const DecodeError&) {
                return;
            }
            RC_ASSERT(read.columns.size() == lod->columns.size());
            for (const LodColumn& cell : read.columns) {
                RC_ASSERT(size_t{std::max({cell.top, cell.under, cell.floor, cell.peak, cell.leaves,
                                           cell.fluid})} < read.palette.size());
            }
        },
        500);
}

TEST_F(Storage, ATowerStandsAfterARestartAndSharpensOnApproach) {
    Client(options).save(kTower);
    Client client(options);
    ASSERT_GE(client.settle().level(kTower), 3);
    EXPECT_EQ(client.voxels.find(kTower)->origin, Origin::stored);
    EXPECT_EQ(client.voxels.find(kTower)->lod->at(kBlockLevel, 0, 0).any, 0xffff);
    client.view.eye.x = 1400;
    EXPECT_EQ(client.settle().level(kTower), 1);
    client.view.eye.x = -2000;
    EXPECT_EQ(client.settle().level(kTower), 4);
    client.view.eye.x = -4000;
    EXPECT_EQ(client.settle().level(kTower), -1);
}

TEST_F(Storage, NothingIsDrawnWithoutAGrant) {
    Client(options).save(kTower);
    Client client(options);
    client.context = make_context("far_rendering=false");
    client.voxels.put({}, Origin::stored, client.tower_lod);
    EXPECT_EQ(client.settle().voxels.blocks(), 0U);
    client.context = make_context(kGranted);
    EXPECT_EQ(client.settle().voxels.blocks(), 1U);
    client.context.reach = 512;
    EXPECT_EQ(client.settle().voxels.blocks(), 0U);
}

TEST_F(Storage, ADemotedBlockIsCoarsenedAndRefinedAgain) {
    Client client(options);
    client.settle().save({});
    client.voxels.put({}, Origin::live, client.tower_lod);
    client.view.eye.x = 3000;
    EXPECT_EQ(client.settle().level({}), 1);
    client.voxels.demote({}, Origin::stored);
    EXPECT_EQ(client.settle().level({}), 4);
    client.view.eye.x = 0;
    EXPECT_EQ(client.settle().level({}), 1);
}

TEST_F(Storage, ABlockForgottenWhileItLoadsStaysForgotten) {
    Client(options).save(kTower);
    {
        Client client(options);
        client.disk.run();
        client.step();
        client.store.forget(kTower);
        EXPECT_EQ(client.settle().voxels.blocks(), 0U);
    }
    EXPECT_EQ(blocks_after_restart(), 0U);
}

TEST_F(Storage, ASwappedWorldShowsNothingStale) {
    Client(options).save(kTower);
    auto renamed = std::make_shared<world::NodeDefs>(*materials().defs);
    renamed->set(kStone, {.name = "t:cheese"});
    EXPECT_EQ(Client(options, {renamed, materials().appearances}).settle().voxels.blocks(), 0U);
    EXPECT_EQ(Client({options.folder, options.server, 8}).settle().voxels.blocks(), 0U);
    EXPECT_EQ(Client({options.folder, "../other", 7}).settle().voxels.blocks(), 0U);
    EXPECT_EQ(blocks_after_restart(), 1U);
}

TEST_F(Storage, BlocksKeepTheirNodesWhenTheServerNumbersThemAnew) {
    Client(options).save({});
    auto defs = std::make_shared<world::NodeDefs>(*materials().defs);
    world::NodeDef stone = (*defs)[kStone];
    for (world::TileDef& tile : stone.tiles)
        tile.texture = "[fill:16x16:#ff0000";  // forces a rebuild
    defs->set(kStone, (*materials().defs)[kLeaves]);
    defs->set(kLeaves, stone);
    const Materials game{defs, std::make_shared<mesh::Appearances>(
                                   mesh::build_appearances(*defs, media::Library()))};
    Client client(options, game);
    ASSERT_TRUE(client.settle().voxels.find({}));
    EXPECT_EQ(client.voxels.find({})->lod->palette[0].top, (Rgba{255, 0, 0}));
}

TEST_F(Storage, NewColoursRebuildThePreparedData) {
    Client(options).save({});
    auto looks = std::make_shared<mesh::Appearances>(*materials().appearances);
    looks->look_of[kStone] = looks->look_of[kGrass];
    const Materials game{materials().defs, looks};
    EXPECT_EQ(Client(options, game).settle().voxels.find({})->lod->palette[0].top, kGrassColour);
    EXPECT_EQ(BlockStore(file(), UINT64_MAX).read_prepared({}).at(0).recipe, lod_recipe(game));
}

TEST_F(Storage, ADamagedRowIsMendedOrDropped) {
    const int64_t recipe = lod_recipe(materials());
    const BlockStore::Row rows[] = {
        {{1, 0, 0},
         world::encode_block(world::NameOrder(*materials().defs).to_ranks(*tower())),
         "junk",
         recipe},
        {{2, 0, 0}, "junk", "junk", recipe}};
    BlockStore(file(), UINT64_MAX).write(rows);
    EXPECT_EQ(blocks_after_restart(), 1U);
    EXPECT_EQ(BlockStore(file(), UINT64_MAX).read_prepared({}).size(), 1U);
}

TEST_F(Storage, ADamagedStoreIsSetAsideAndRebuilt) {
    constexpr size_t kPage = 4096;
    for (const size_t page : {0, 2, 3}) {  // the header, the blocks, the regions
        Client(options).save(kTower);
        const std::string damaged =
            read_file(file(), 1 << 20).replace(page * kPage, kPage, kPage, 'x');
        write_file(file(), damaged);
        EXPECT_EQ(blocks_after_restart(), 0U);
        EXPECT_EQ(read_file(file().string() + ".damaged", 1 << 20), damaged);
    }
    Client(options).save(kTower);
    EXPECT_EQ(blocks_after_restart(), 1U);
}

TEST_F(Storage, ANewerSchemaIsLeftAlone) {
    world::Database(file(), 99, "CREATE TABLE future (x)").bytes();
    const std::string before = read_file(file(), 1 << 20);
    expect_no_cache("newer version");
    Client({options.folder, "another", 0, 0}).save({});
    EXPECT_EQ(read_file(file(), 1 << 20), before);
}

TEST_F(Storage, ASecondClientGoesWithoutAndHarmsNothing) {
    {
        Client first(options);
        first.settle().save(kTower);
        expect_no_cache("another client");
        Client({options.folder, "another", 0, 0}).save({});
    }
    EXPECT_EQ(blocks_after_restart(), 1U);
}

TEST_F(Storage, AFolderThatCannotBeMadeCostsOnlyTheCache) {
    write_file(options.folder, "a file");
    expect_no_cache("unable to open");
}

TEST_F(Storage, AFullDiskLosesOnlyWhatIsNew) {
    Client(options).save(kTower);
    rlimit before{};
    getrlimit(RLIMIT_FSIZE, &before);
    const rlimit full{fs::file_size(file()), before.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
    {
        Client client(options);
        for (int y = 0; y < 200; ++y) client.save({0, y, 0});
        client.settle();
    }
    setrlimit(RLIMIT_FSIZE, &before);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(blocks_after_restart(), 1U);
}

TEST_F(Storage, AStalledDiskHoldsABoundedNumberOfBlocks) {
    Client client(options);
    const long before = tower().use_count();
    for (int i = 0; i < 5000; ++i) client.save({i % 100, 0, i / 100});
    EXPECT_EQ(tower().use_count() - before, static_cast<long>(kMaxQueuedBlocks));
    client.disk.run();
    EXPECT_EQ(tower().use_count(), before);
}

TEST_F(Storage, TheFolderLosesItsLeastRecentlyUsedRegions) {
    constexpr uint64_t kBudget = 1'000'000;
    const auto fill = [&](const char* name, int first, int count) {
        BlockStore store(options.folder / name, kBudget);
        for (int x = first; x < first + count; ++x) {
            const BlockStore::Row row{{x * 16, 0, 0}, std::string(100'000, 'b'), "p"};
            store.write({&row, 1});
            EXPECT_LE(bytes_on_disk(), kBudget);
        }
    };
    fill("oldest.blocks", 0, 1);
    fill("old.blocks", 0, 5);
    {
        BlockStore old(options.folder / "old.blocks", kBudget);
        old.read_prepared({0, 0, 0});
        old.write({});
    }
    fill("new.blocks", 0, 6);
    EXPECT_FALSE(fs::exists(options.folder / "oldest.blocks"));
    EXPECT_EQ(BlockStore(options.folder / "new.blocks", kBudget).regions().size(), 6U);
    const auto left = BlockStore(options.folder / "old.blocks", kBudget).regions();
    EXPECT_THAT(left, testing::Contains(Vec3i{0, 0, 0}));
    EXPECT_THAT(left, testing::Not(testing::Contains(Vec3i{1, 0, 0})));
    fill("new.blocks", 6, 12);
}

TEST_F(Storage, MemoryKeepsToItsBudgetByLosingTheFarthest) {
    {
        Client client(options);
        for (int x = 0; x < 240; ++x) client.save({x, 0, 0});
    }
    Client client(options);
    const size_t budget = client.context.detail.voxel_bytes = 150'000;
    EXPECT_LE(client.settle().voxels.bytes(), budget);
    EXPECT_NE(client.level({0, 0, 0}), -1);
    EXPECT_EQ(client.level({239, 0, 0}), -1);

    const uint64_t version = client.settle().voxels.version();
    for (int i = 0; i < 50; ++i) client.settle();
    EXPECT_EQ(client.voxels.version(), version) << "it thrashes";

    client.view.eye.x = 3800;
    EXPECT_LE(client.settle().voxels.bytes(), budget);
    EXPECT_EQ(client.level({0, 0, 0}), -1);
    EXPECT_NE(client.level({239, 0, 0}), -1);
}

}  // namespace
}  // namespace goanna::far
