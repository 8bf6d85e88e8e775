// What rivers alone do not make. Each works on eroded land, in metres, with pixels of 30 m.
#pragma once

#include "bake/tectonics.h"

namespace goanna::bake {

/// The value of a field of the plan at a pixel of `height`.
float planned(const Field& field, const Field& height, int x, int z);

/// Planes tableland off, and steps the walls of its canyons into cliffs and benches.
void lay_strata(Field& height, const Plan& plan, const Noise& noise, const Work& work);

/// Builds a gullied cone with a crater.
void raise_volcano(Field& height, const Spot& spot, const Noise& noise, const Work& work);

/// Breaks the even crest of a range into summits and passes, and brings the highest to `summit_m`
/// if it is near that.
void single_out_peaks(Field& height, float summit_m, const Noise& noise, const Work& work);

/// Breaks high slopes into crags and gullies.
void roughen_mountains(Field& height, const Plan& plan, const Noise& noise, const Work& work);

/// Widens mountain valleys into troughs, and deepens some where they leave the range. Those fill as
/// long lakes, or as fjords if they reach the sea.
void glaciate(Field& height, const Plan& plan, const Noise& noise, const Work& work);

/// Scours lakeland into hummocks and hollows.
void scour_lakeland(Field& height, const Plan& plan, const Noise& noise, const Work& work);

}  // namespace goanna::bake
