#pragma once

#include <string>
#include <string_view>

#include "media/model.h"

// How a model travels from goanna-model to the client, and lies in the cache.
namespace goanna::media {

constexpr size_t kMaxModelBytes = size_t{64} << 20;
constexpr size_t kMaxModelSurfaces = 256, kMaxModelJoints = 1024, kMaxModelTracks = 1024;
constexpr size_t kMaxModelVertices = size_t{1} << 18, kMaxModelIndices = size_t{3} << 18;
/// Of any coordinate, scale or frame number.
constexpr float kMaxModelNumber = 1e9F;

/// Starts an encoded model. Raise the version whenever conversion gives a different result.
constexpr std::string_view kModelFormat = "models-v1";

/// In this machine's byte order.
std::string encode_model(const Model& model);

/// Takes untrusted bytes, and gives only a model that keeps every promise of model.h. Throws
/// DecodeError.
Model decode_model(std::string_view data);

}  // namespace goanna::media
