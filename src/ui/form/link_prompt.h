#pragma once

#include "ui/form/form.h"

namespace goanna::ui::form {

constexpr size_t kMaxLinkBytes = 1024;

/// With every byte that is not plain ASCII in percent form, so that what the player reads is what
/// opens. Empty unless it is an http or https address with a host and no user name.
std::optional<std::string> web_address(std::string_view link);

/// Shows the player a link, and opens it only if they agree.
class LinkPrompt {
public:
    using Opener = std::function<void(const std::string& address)>;

    LinkPrompt(std::string_view link, Resources& resources, Items& items, Opener opener);

    /// Returns whether it is still open.
    bool show(Screen& screen, float gui_scaling = 1);
    const Form& form() const { return form_; }

private:
    std::optional<std::string> address_;
    Opener opener_;
    Form form_;
    std::optional<double> shown_at_;
};

}  // namespace goanna::ui::form
