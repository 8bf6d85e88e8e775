#include "base/bytes.h"
#include "base/compress.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"
#include "support/property.h"

namespace goanna {
namespace {

TEST(Bytes, AreBigEndianAndSigned) {
    const std::string data = ByteWriter().u16(0x0102).v3s16({-1, 2, -32768}).str("ab").take();
    EXPECT_EQ(hex_encode(data), "0102ffff0002800000026162");
    ByteReader reader(data);
    EXPECT_EQ(reader.u16(), 0x0102);
    EXPECT_EQ(reader.v3s16(), (Vec3i{-1, 2, -32768}));
    EXPECT_EQ(reader.str(), "ab");
    EXPECT_THROW(reader.u8(), DecodeError);
}

TEST(Bytes, RefuseNumbersThatAreNotFinite) {
    const std::string data = ByteWriter().f32(NAN).take();
    EXPECT_THROW(ByteReader(data).finite_f32(), DecodeError);
}

TEST(Coordinates, DivideDownwards) {
    EXPECT_EQ(block_of({-1, -16, -17}), (Vec3i{-1, -1, -2}));
    EXPECT_EQ(floor_mod(-1, 16), 15);
}

TEST(Base64, TakesPaddingOrNoneAndNothingElse) {
    EXPECT_EQ(base64_encode("fo"), "Zm8");
    EXPECT_EQ(base64_decode("Zm8="), "fo");
    for (const char* bad : {"Z", "Zm=8", "Zm8*", "    Zm9v", "Zm9v\n\n\n\n", "Zg==="}) {
        EXPECT_THROW(base64_decode(bad), DecodeError) << bad;
    }
}

TEST(Sha1, MatchesTheStandardVector) {
    EXPECT_EQ(hex_encode(sha1("abc")), "a9993e364706816aba3e25717850c26c9cd0d89d");
}

TEST(Codecs, RoundTripAndRefuseEveryTruncation) {
    test::check_property([](const std::string& data) {
        RC_ASSERT(base64_decode(base64_encode(data)) == data);
        for (const auto& [pack, unpack] : {std::pair(&zlib_compress, &zlib_decompress),
                                           std::pair(&zstd_compress, &zstd_decompress)}) {
            const std::string packed = pack(data);
            const auto decode = unpack;
            RC_ASSERT(decode(packed + "tail", data.size()) == data);
            for (size_t size = 0; size < packed.size(); ++size) {
                RC_ASSERT_THROWS_AS(decode(packed.substr(0, size), 1000), DecodeError);
            }
        }
    });
}

TEST(Codecs, StopAtTheirLimit) {
    const std::string zeros(100'000, '\0');
    EXPECT_THROW(zlib_decompress(zlib_compress(zeros), zeros.size() - 1), DecodeError);
    EXPECT_THROW(zstd_decompress(zstd_compress(zeros), zeros.size() - 1), DecodeError);
    EXPECT_EQ(zstd_decompress(zstd_compress(zeros), zeros.size()), zeros);
}

TEST(Text, ParsesWholeFiniteNumbersOnly) {
    EXPECT_EQ(parse_number<int>("-12"), -12);
    EXPECT_FALSE(parse_number<int>("12x"));
    EXPECT_FALSE(parse_number<double>("nan"));
    EXPECT_EQ(split("a,,b,c", ',', 3), (std::vector<std::string_view>{"a", "", "b,c"}));
}

}  // namespace
}  // namespace goanna
