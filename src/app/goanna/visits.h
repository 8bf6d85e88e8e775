#pragma once

#include "client/desktop.h"
#include "launcher/local_server.h"
#include "ui/menu/page.h"

namespace goanna::app {

/// Takes the player to a world and back, with what shows on the way. Afterwards, the desktop knows
/// whether the player has quit.
class Visits {
public:
    using Work = std::function<void(const launcher::ProgressCall&, const std::function<bool()>&)>;

    Visits(client::Desktop& desktop, launcher::DataDirs dirs, std::filesystem::path builtin)
        : desktop_(desktop),
          dirs_(std::move(dirs)),
          folders_{std::move(builtin), dirs_.cache, dirs_.screenshots()} {}

    const launcher::DataDirs& dirs() const { return dirs_; }

    // These return whether the files that were asked for are written, and throw Error.
    bool play(launcher::LocalServerOptions options);
    bool join(const net::SessionOptions& session, std::function<void()> on_entered = {});

    /// Runs `work` on another thread, which reports progress and asks whether it is cancelled.
    /// Returns false if it was. Throws what the work throws.
    bool show_work(const std::string& title, const Work& work);

private:
    /// Draws one frame of a wait. Returns false if the player gives up.
    bool show_moment(const ui::Progress& progress);
    /// Until `progress` gives nothing. Returns false if the player gave up first.
    bool wait(const std::function<std::optional<ui::Progress>()>& progress);
    bool visit(client::Destination destination, const launcher::LocalServer* server);
    void await_end(const launcher::LocalServer& server);
    bool wants_to_reconnect(const std::string& reason);

    client::Desktop& desktop_;
    launcher::DataDirs dirs_;
    client::Folders folders_;
};

}  // namespace goanna::app
