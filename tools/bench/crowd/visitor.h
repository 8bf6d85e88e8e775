#pragma once

#include <string>

#include "net/session.h"

namespace goanna::crowd {

/// Seconds since the first call.
double seconds_now();

/// A player without a screen: gets into the world, and acknowledges the blocks that come.
class Visitor {
public:
    Visitor(uint16_t port, const std::string& name);
    virtual ~Visitor() = default;

    /// Takes what has come, and acts. Throws Error once the session has failed.
    void tick(double now);
    /// One line of JSON.
    std::string report() const;

protected:
    virtual void learn_nodes(const std::string& /*definitions*/) {}
    virtual void learn_privileges(const std::vector<std::string>& /*names*/) {}
    virtual void hear(const net::ModChannelMessage& heard, double now) = 0;
    /// Once in the world, at `spawn()`.
    virtual void act(double now) = 0;
    /// Members of a JSON object.
    virtual std::string figures() const = 0;

    const std::string& name() const { return name_; }
    net::Vec3f spawn() const { return *spawn_; }
    void send(const net::ClientMessage& message) { session_.send(message); }

private:
    std::string name_;
    net::Session session_;
    std::optional<net::Vec3f> spawn_;
    size_t blocks_ = 0, far_bytes_ = 0;
};

}  // namespace goanna::crowd
