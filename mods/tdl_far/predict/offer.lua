-- Offers the prediction of a stock map generator as the provider.

local import, path = ...
local config = import("config")
local log = import("log")
local provider = import("provider")
local revision = import("revision")
local trees = import("forest/trees")
local worlds = import("predict/world")

local FOLDER = path .. "/predict"

local function install()
    local world = worlds.take()
    local forest = config.forests and world.decorated and trees.of_game() or {}
    provider.install({
        name = "the prediction of " .. world.generator,
        column = dofile(FOLDER .. "/column.lua")(FOLDER).new(world),
        water = world.no_biome.water,
        revision = revision.of({world, forest}, {"predict/biomes", "predict/column",
            "predict/descent", "predict/noise", "predict/" .. world.generator}),
        bake = {path = FOLDER, snapshot = core.serialize(world), trees = core.serialize(forest)},
    })
    log.write("action", ("predicting the %s map generator, with %d biomes and %d kinds of tree")
        :format(world.generator, #world.biomes, #forest))
end

---Installs the prediction, unless there is a provider. Call it once all mods have loaded.
return function()
    if config.predict and not provider.current() then
        local ok, cause = pcall(install)
        if not ok then
            log.write("action", tostring(cause) .. ", so only explored land is shown from afar")
        end
    end
end
