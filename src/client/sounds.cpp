#include "client/sounds.h"

#include "far/view.h"

namespace goanna::client {
namespace {

constexpr size_t kIdsPerMessage = 1024;

bool is_wanted(const Settings& settings, bool offscreen) {
    return settings.is_set("enable_sound") ? settings.get_bool("enable_sound") : !offscreen;
}

}  // namespace

Sounds::Sounds(const Settings& settings, bool offscreen, Assets& assets)
    : assets_(assets), settings_(settings), thread_([wanted = is_wanted(settings, offscreen)] {
          return wanted ? audio::open_device() : nullptr;
      }) {}

void Sounds::receive(const net::PlaySound& message) {
    using Place = net::PlaySound::Place;
    audio::Play play{.name = message.name,
                     .file = pick_file(message.name),
                     .gain = message.gain,
                     .pitch = message.pitch,
                     .fade = message.fade,
                     .start_s = message.start_s,
                     .loop = message.loop};
    if (!message.ephemeral) play.id = message.id;
    const auto [x, y, z] = message.position;
    if (message.place != Place::local) play.position = glm::vec3(x, y, z);
    if (message.place == Place::object) play.object = message.object;
    thread_.submit(std::move(play));
}

void Sounds::receive(const net::StopSound& message) {
    thread_.submit(audio::Stop{message.id});
}

void Sounds::receive(const net::FadeSound& message) {
    thread_.submit(audio::Fade{message.id, message.step, message.gain});
}

void Sounds::play(const world::SoundDef& sound) {
    if (sound.name.empty()) return;
    thread_.submit(
        audio::Play{{}, sound.name, pick_file(sound.name), sound.gain, sound.pitch, sound.fade});
}

void Sounds::update(const render::Camera& camera, const world::Objects& objects,
                    const PlayerEvents& events, net::Session& session) {
    for (const PlayerEvent& event : events) play(event.sound);
    for (const auto& [position, sound] : objects.footsteps()) {
        audio::Play step{{}, sound.name, pick_file(sound.name), sound.gain, sound.pitch};
        step.position = glm::vec3(position);
        thread_.submit(std::move(step));
    }
    audio::ObjectPositions positions;
    for (const uint16_t id : followed_) {
        if (const world::Object* object = objects.find(id)) positions[id] = object->position;
    }
    audio::SoundThread::News news =
        thread_.exchange({camera.eye - double{far::kGridOffset}, camera.forward(), camera.up(),
                          settings_.get_float("sound_volume")},
                         std::move(positions));
    followed_ = std::move(news.followed_objects);
    for (std::span<const int32_t> ids = news.finished; !ids.empty();) {
        const auto part = ids.first(std::min(ids.size(), kIdsPerMessage));
        session.send(net::RemovedSounds{{part.begin(), part.end()}});
        ids = ids.subspan(part.size());
    }
}

std::function<audio::File()> Sounds::pick_file(const std::string& name) {
    const std::shared_ptr<const media::Library>& library = assets_.library();
    const std::vector<std::string> files = audio::variants_of(
        name, [&](const std::string& file) { return library->entry(file) != nullptr; });
    if (files.empty()) return nullptr;
    return [library, file = files[random_() % files.size()]] { return library->read(file); };
}

}  // namespace goanna::client
