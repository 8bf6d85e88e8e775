-- Keeps sites in one flat list, from which they come back faster than from the bake.

local FIELDS = {
    "x", "z", "ground", "ground_y", "water_y", "kind", "height", "slope", "shade", "hollow",
    "shore", "inland", "broad", "patchy", "ragged", "exposure", "summer", "temperature", "heat",
    "humidity", "biome",
}

-- Written out field by field, so that no key is looked up at run time.
local function copier(pattern)
    local lines = {("return function(site, list, index) local at = %d * index"):format(#FIELDS)}
    for n, field in ipairs(FIELDS) do
        local slot = ("list[at - %d]"):format(#FIELDS - n)
        lines[n + 1] = pattern:gsub("%u+", {FIELD = "site." .. field, SLOT = slot})
    end
    return assert(loadstring(table.concat(lines, " ") .. " end", "=tdl site store"))()
end

return {save = copier("SLOT = FIELD"), restore = copier("FIELD = SLOT")}
