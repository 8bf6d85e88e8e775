#include "media/plural_rule.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace goanna::media {
namespace {

struct Operator {
    std::string_view text;
    char action;
    int precedence;
};

constexpr Operator kOperators[] = {{"||", '|', 1}, {"&&", '&', 2}, {"==", '=', 3}, {"!=", 'u', 3},
                                   {"<=", 'l', 4}, {">=", 'g', 4}, {"<", '<', 4},  {">", '>', 4},
                                   {"+", '+', 5},  {"-", '-', 5},  {"*", '*', 6},  {"/", '/', 6},
                                   {"%", '%', 6}};

uint64_t apply(char action, uint64_t a, uint64_t b) {
    const uint64_t results[] = {a || b,    a && b, a == b, a != b, a <= b,        a >= b,
                                a<b, a> b, a + b,  a - b,  a * b,  b ? a / b : 0, b ? a % b : 0};
    return results[std::ranges::find(kOperators, action, &Operator::action) - kOperators];
}

}  // namespace

class PluralRule::Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    std::vector<Step> parse() {
        choice();
        if (!trim(rest_).empty()) fail();
        return std::move(steps_);
    }

private:
    void choice() {
        chain(0);
        if (!take("?")) return;
        choice();
        if (!take(":")) fail();
        choice();
        steps_.push_back({'?'});
    }

    /// Operands joined by operators that bind more tightly than `precedence`.
    void chain(int precedence) {
        operand();
        while (true) {
            const auto* next = std::ranges::find_if(kOperators, [&](const Operator& candidate) {
                return candidate.precedence > precedence && take(candidate.text);
            });
            if (next == std::end(kOperators)) return;
            chain(next->precedence);
            steps_.push_back({next->action});
        }
    }

    void operand() {
        if (take("!")) {
            operand();
            steps_.push_back({'!'});
        } else if (take("(")) {
            choice();
            if (!take(")")) fail();
        } else if (take("n")) {
            steps_.push_back({'n'});
        } else {
            const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
            const std::optional<uint64_t> number = parse_number<uint64_t>(digits);
            if (!number) fail();
            rest_.remove_prefix(digits.size());
            steps_.push_back({'0', *number});
        }
    }

    bool take(std::string_view token) {
        rest_ = trim(rest_);
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    [[noreturn]] void fail() const {
        throw DecodeError("its plural rule cannot be read from '{}' on", rest_.substr(0, 20));
    }

    std::string_view rest_;
    std::vector<Step> steps_;
};

PluralRule::PluralRule(std::string_view expression) {
    if (expression.size() > kMaxPluralRuleBytes)
        throw DecodeError("its plural rule is longer than {} bytes", kMaxPluralRuleBytes);
    steps_ = Parser(expression).parse();
}

uint64_t PluralRule::operator()(uint64_t count) const {
    std::vector<uint64_t> stack;
    const auto pop = [&] {
        const uint64_t top = stack.back();
        stack.pop_back();
        return top;
    };
    for (const auto [action, number] : steps_) {
        if (action == '0' || action == 'n') {
            stack.push_back(action == 'n' ? count : number);
        } else if (action == '!') {
            stack.back() = stack.back() == 0;
        } else if (action == '?') {
            const uint64_t otherwise = pop(), then = pop();
            stack.back() = stack.back() != 0 ? then : otherwise;
        } else {
            const uint64_t right = pop();
            stack.back() = apply(action, stack.back(), right);
        }
    }
    return stack.back();
}

}  // namespace goanna::media
