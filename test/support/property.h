#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace goanna::test {

/// Checks a RapidCheck property from a fixed seed, so that a failure repeats on every machine.
template <typename Property>
void check_property(Property property, int runs = 100) {
    rc::detail::TestParams params;
    params.seed = 0x60a77a;
    params.maxSuccess = runs;
    const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, params);
    if (result.template is<rc::detail::SuccessResult>()) return;
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    ADD_FAILURE() << message.str();
}

}  // namespace goanna::test
