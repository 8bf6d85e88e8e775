#pragma once

#include "ui/form/tree.h"

namespace goanna::ui::form {

/// Names the arguments of an element that shows something, and reads its position and size.
/// `version` is the form's. Throws DecodeError.
Element read_element(std::string_view type, const Pieces& arguments, bool real, int version);

/// The type whose styles it takes before its own.
std::string_view parent_type(const Element& element);

/// Before formspec version 3, elements were drawn in the order of this.
int old_layer(Kind kind);

}  // namespace goanna::ui::form
