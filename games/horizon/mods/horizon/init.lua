local path = core.get_modpath("horizon")

dofile(path .. "/nodes.lua")
dofile(path .. "/biomes.lua")
dofile(path .. "/ores.lua")
dofile(path .. "/plants.lua")
dofile(path .. "/player.lua")
