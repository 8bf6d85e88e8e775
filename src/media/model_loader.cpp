#include "media/model_loader.h"

namespace goanna::media {

size_t size_in_bytes(const Model& model) {
    return sizeof(model);
}

std::shared_ptr<const Model> ModelLoader::load(std::string_view) {
    return std::make_shared<const Model>(placeholder_model());
}

}  // namespace goanna::media
