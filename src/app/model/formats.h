#pragma once

#include <string>

#include "media/model.h"

namespace goanna::model {

// Each reader throws std::exception, or crashes, on a bad file.

/// `format` is b3d, x or obj.
media::Model from_irrlicht(std::string file, const std::string& format);
media::Model from_gltf(const std::string& file, bool binary);

// What the readers share.

/// A mesh node shows an animated or glTF model at the size that an object does.
constexpr float kAnimatedNodeScale = 0.1F;

/// Shear is lost.
media::JointTransform decompose(const glm::mat4& matrix);

/// Keeps a vertex's four largest.
void add_weight(media::Model::Surface& surface, size_t vertex, size_t joint, float share);

/// For a surface given in a joint's space, which follows that joint as a whole.
void attach(media::Model& model, size_t surface, size_t joint);

/// Makes what a reader gave keep the promises of media::Model.
void finish(media::Model& model);

}  // namespace goanna::model
