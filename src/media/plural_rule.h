#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace goanna::media {

constexpr size_t kMaxPluralRuleBytes = 1024;

/// Chooses a language's plural form, by the C expression in a gettext header.
class PluralRule {
public:
    /// Takes an expression in `n`, such as "n != 1". Throws DecodeError.
    explicit PluralRule(std::string_view expression);

    /// Division by zero gives 0.
    uint64_t operator()(uint64_t count) const;

private:
    struct Step {
        /// An operator's last letter, 'l' for <=, 'g' for >=, 'u' for !=, 'n', or '0' for a number.
        char action;
        uint64_t number = 0;
    };
    class Parser;

    /// In postfix order.
    std::vector<Step> steps_;
};

}  // namespace goanna::media
