#include "world/objects.h"

namespace goanna::world {

const Object* Objects::find(ObjectId id) const {
    const auto found = objects_.find(id);
    return found == objects_.end() ? nullptr : &found->second;
}

const Object* Objects::parent(const Object& object) const {
    return find(object.attachment.parent);
}

}  // namespace goanna::world
