#include <gtest/gtest.h>

#include <numeric>

#include "client/capture.h"
#include "client/report.h"

namespace goanna::client {
namespace {

TEST(Capture, NumbersANameAndTakesNoOtherFormat) {
    EXPECT_EQ(numbered_name("50%s/{}-%05d.png", 12), "50%s/{}-00012.png");
    EXPECT_FALSE(numbered_name("%d%n.png", 12));
}

TEST(Capture, WritesLittleEndianPfm) {
    EXPECT_EQ(encode_pfm({2, 1, {0, 1}}), std::string("Pf\n2 1\n-1.0\n\0\0\0\0\0\0\x80\x3f", 20));
}

TEST(Report, PercentilesAreByNearestRank) {
    std::vector<float> samples(200);
    std::iota(samples.rbegin(), samples.rend(), 1.F);
    EXPECT_EQ(percentile(samples, 0.5), 100);
    EXPECT_EQ(percentile(samples, 0.99), 198);
    EXPECT_EQ(percentile(samples, 1), 200);
    EXPECT_EQ(percentile({}, 0.5), 0);
}

TEST(Report, TimesCountFromTheFrameThatFirstShowedThem) {
    Report report;
    report.being_drawn = {.has_news = true, .has_far_land = true};
    report.frame_shown(1);
    report.being_drawn = {.has_news = true, .has_far_land = true, .has_horizon = true};
    report.frame_shown(2);
    report.being_drawn = {.has_far_land = true, .has_horizon = true};
    report.frame_shown(3);
    EXPECT_EQ(report.first_surface_at, 1);
    EXPECT_EQ(report.horizon_at, 2);
    EXPECT_EQ(report.settled_at, 2);
}

}  // namespace
}  // namespace goanna::client
