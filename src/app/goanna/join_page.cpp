#include "app/goanna/join_page.h"

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "net/login.h"

namespace goanna::app {
namespace {

namespace page = ui::page;
using ui::Rect;
using ui::Widgets;

constexpr Rect kList{{68, 122}, {380, 444}}, kFirstRow{{424, 126}, {892, 126 + page::kRowHeight}};
constexpr float kEntryPitch = 58, kLabelWidth = 140;
constexpr glm::vec2 kPitch{0, 48};

}  // namespace

void JoinPage::come_up(Widgets& widgets) {
    try {
        favourites_ = launcher::load_favourites(file_);
    } catch (const Error& fault) {
        fault_ = fault.what();
    }
    if (address_.text.empty() && !favourites_.empty()) fill_in(favourites_.front());
    widgets.focus(address_.text.empty() ? "Address" : "Password");
}

void JoinPage::fill_in(const launcher::Favourite& favourite) {
    address_.set(favourite.address);
    name_.set(favourite.name);
    password_.set("");
    registers_ = false;
}

void JoinPage::show(Widgets& widgets) {
    if (std::exchange(lobby_.wants_focus, false)) come_up(widgets);
    if (page::frame(widgets, "Join a server")) {
        lobby_.open(Lobby::Page::home);
        password_.set("");
        again_.set("");
        fault_.clear();
    }
    show_favourites(widgets);

    Rect row = kFirstRow;
    const auto place = [&](const char* label) {
        return page::labelled(widgets, label, std::exchange(row, row.moved(kPitch)), kLabelWidth);
    };
    bool submitted = false;
    const auto field = [&](const char* label, ui::TextField& text, const char* hint = "") {
        submitted |= widgets.field(label, place(label), text, hint).entered;
    };
    field("Address", address_, "example.org:30000");
    field("Name", name_);
    if (const auto account = widgets.chooser("account", place("Account"),
                                             {"I have one", "Make a new one"}, registers_))
        registers_ = *account == 1;
    field("Password", password_);
    if (registers_) field("Password again", again_);
    widgets.text(page::sentence(fault_), row, {14, Widgets::kWarning, {0, 0}, false, true});
    submitted |= widgets.button("Join", page::action(0), Widgets::Look::primary);
    if (submitted) join();
}

void JoinPage::show_favourites(Widgets& widgets) {
    widgets.text("Favourites", {{kList.min.x, 92}, {kList.max.x, 118}}, {13, Widgets::kMuted});
    if (favourites_.empty()) {
        widgets.fill(kList.grown({0, -4}), {255, 255, 255, 8});
        return widgets.text("The servers that you join are kept here, without their passwords.",
                            kList.grown(-30), {14, Widgets::kMuted, {0.5F, 0.5F}, false, true});
    }
    widgets.begin_scroll(scroll_, kList, favourites_.size() * kEntryPitch + 4);
    Rect entry = Rect::at(kList.min + glm::vec2(0, 4), {kList.width() - 38, kEntryPitch - 8});
    for (const launcher::Favourite& favourite : favourites_) {
        const std::string id = favourite.name + "@" + favourite.address;
        const Widgets::Touch touch = widgets.touch(id, entry);
        widgets.fill(entry, touch.hovered ? Rgba{40, 50, 70} : Widgets::kWell);
        if (favourite.address == address_.text && favourite.name == name_.text)
            widgets.outline(entry, ui::theme::kAccent);
        widgets.text(favourite.address, entry.grown({-12, -5}), {.anchor = {0, 0}, .bold = true});
        widgets.text(favourite.name, entry.grown({-12, -6}), {13, Widgets::kMuted, {0, 1}});
        if (touch.activated) {
            fill_in(favourite);
            widgets.focus("Password");
        }
        if (widgets.button("\u00d7", {{entry.max.x + 6, entry.min.y}, {kList.max.x, entry.max.y}},
                           Widgets::Look::quiet, "forget " + id))
            lobby_.task = [this, favourite] { launcher::remove_favourite(file_, favourite); };
        entry = entry.moved({0, kEntryPitch});
    }
    widgets.end_scroll();
}

void JoinPage::join() {
    net::SessionOptions session{
        .name = std::string(trim(name_.text)),
        .password = password_.text,
        .account = registers_ ? net::Account::fresh : net::Account::existing};
    try {
        const net::Address address = net::parse_address(address_.text);
        session.host = address.host;
        session.port = address.port;
        net::check_player_name(session.name);
        if (registers_ && password_.text != again_.text) throw Error("the two passwords differ");
    } catch (const Error& fault) {
        fault_ = fault.what();
        return;
    }
    fault_.clear();
    password_.set("");
    again_.set("");
    lobby_.task = [this, session] {
        WorkerPool disk(1);
        lobby_.visits.join(session, [&] {
            const launcher::Favourite favourite{session.name,
                                                net::to_string({session.host, session.port})};
            fill_in(favourite);
            disk.submit([this, favourite] {
                try {
                    launcher::add_favourite(file_, favourite);
                } catch (const Error& fault) {
                    log::warning("the server is not among the favourites: {}", fault.what());
                }
            });
        });
        disk.drain();
    };
}

}  // namespace goanna::app
