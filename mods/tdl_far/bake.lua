-- Offers the bake that the mod `tdl` reads as the provider.

local import = ...
local config = import("config")
local provider = import("provider")
local revision = import("revision")
local trees = import("forest/trees")

local bake = {}

local function available()
    return core.global_exists("tdl") and tdl.available
end

---Installs the bake, if there is one and no other mod has registered a provider.
function bake.offer()
    if available() and not provider.current() then
        local forest = config.forests and trees.of_bake(tdl.decorations()) or {}
        provider.install({
            name = "the bake", column = tdl.column,
            -- A shaper reports its own changes, but cannot report that it has been removed.
            revision = revision.of({tdl.identity(), tdl.snapshot().shaper ~= nil, forest}, {}),
            -- As text, which is cheap to hand to a worker with every job.
            bake = {path = tdl.path, snapshot = core.serialize(tdl.snapshot()),
                trees = forest[1] and core.serialize(forest)},
        })
    end
end

return bake
