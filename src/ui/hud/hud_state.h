#pragma once

#include <map>

#include "net/interface_messages.h"

namespace goanna::ui {

/// Further ones are ignored.
constexpr size_t kMaxHudElements = 4096;

/// What the server has put on the HUD.
class HudState {
public:
    using Flag = net::HudFlags::Flag;

    /// Old servers leave the hotbar and the minimap to the client.
    void set_protocol(int protocol) { protocol_ = protocol; }
    void receive(const net::HudAdd& message);
    void receive(const net::HudChange& message);
    void receive(const net::HudRemove& message) { elements_.erase(message.id); }
    void receive(const net::HudFlags& message);
    void receive(const net::HotbarStyle& message);

    /// Back to front. They last until the next message.
    std::vector<const net::HudElement*> elements() const;
    bool has_minimap() const;
    bool allows(Flag flag) const { return (flags_ & flag) != 0; }
    const std::string& hotbar_image() const { return hotbar_image_; }
    const std::string& selected_image() const { return selected_image_; }

private:
    std::map<uint32_t, net::HudElement> elements_;
    uint32_t flags_ = UINT32_MAX;
    int protocol_ = 0;
    std::string hotbar_image_, selected_image_;
};

}  // namespace goanna::ui
