#include <gtest/gtest.h>

#include "fuzz/target.h"

namespace goanna::fuzz {
namespace {

// A seed that is refused leaves the fuzzer at its parser's door.
TEST(FuzzTargets, AcceptTheirSeeds) {
    for (const Target& target : all_targets()) {
        EXPECT_FALSE(target.seeds.empty()) << target.name;
        for (size_t i = 0; i < target.seeds.size(); ++i)
            EXPECT_NO_THROW(target.run(target.seeds[i])) << target.name << ", seed " << i;
    }
}

}  // namespace
}  // namespace goanna::fuzz
