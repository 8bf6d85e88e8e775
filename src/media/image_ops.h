#pragma once

#include "media/image.h"

namespace goanna::media {

/// Repeats pixels to enlarge, and averages them, weighted by alpha, to shrink.
Image resized(const Image& image, int width, int height);

/// Transparent where the rectangle leaves the image.
Image cropped(const Image& image, int left, int top, int width, int height);

/// One cell of a grid. An index past the grid gives the last cell.
Image cell_of(const Image& image, int columns, int rows, int column, int row);

/// Mirrored left to right.
Image flipped(const Image& image);

/// A quarter turn anticlockwise.
Image turned(const Image& image);

/// Paints `top` over `base`, clipped to it.
void paint(Image& base, const Image& top, int left = 0, int upper = 0);

/// Gives transparent pixels the colour of the visible ones nearest them, so that filtering draws
/// no dark fringe.
void bleed_colours(Image& image);

}  // namespace goanna::media
