// Coverage does not lead a fuzzer to extreme numbers, since arithmetic has no branches. So some
// mutations write one over a number in text, or over four bytes.

#include <cfloat>
#include <cmath>
#include <random>

#include "base/bytes.h"

/// Weak, since the test of the seeds links without libFuzzer.
extern "C" [[gnu::weak]] size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t most);

namespace goanna::fuzz {
namespace {

constexpr int kOneIn = 4;
constexpr std::string_view kDigits = "0123456789.";
constexpr std::array kTexts{"0",     "-1",     "0.00001",    "1e-40",       "1e-320",
                            "99999", "-99999", "2147483647", "-2147483648", "99999999999999999999",
                            "1e38",  "-1e38",  "1e308",      "nan",         "inf"};
constexpr std::array kFloats{0.F, -1.F, 1e-40F, 1e9F, -1e9F, FLT_MAX, -FLT_MAX, INFINITY, NAN};

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t most, unsigned seed) {
    std::mt19937 random(seed);
    if (size == 0 || random() % kOneIn != 0) return LLVMFuzzerMutate(data, size, most);
    std::string input(data, data + size);
    const size_t place = random() % size, digit = input.find_first_of(kDigits, place);
    if (digit != input.npos && random() % kOneIn != 0) {
        const size_t start = input.find_last_not_of(kDigits, digit) + 1;
        input.replace(start, input.find_first_not_of(kDigits, digit) - start,
                      kTexts[random() % kTexts.size()]);
    } else {
        input.replace(place, sizeof(float),
                      ByteWriter().f32(kFloats[random() % kFloats.size()]).data());
    }
    return input.copy(reinterpret_cast<char*>(data), most);
}

}  // namespace goanna::fuzz
