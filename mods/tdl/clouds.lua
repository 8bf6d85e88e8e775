-- The engine's clouds hang at y = 120, which in baked land is often inside the ground.

local SAMPLE_REACH, SAMPLE_STEP = 6000, 1000
local CLEARANCE = 700
local THICKNESS = 64 -- clients size their clouds by it

local height

---Above the land around the spawn.
---@return number
local function cloud_height()
    local grounds = {}
    for z = -SAMPLE_REACH, SAMPLE_REACH, SAMPLE_STEP do
        for x = -SAMPLE_REACH, SAMPLE_REACH, SAMPLE_STEP do
            local ground_y, _, water_y = tdl.column(x, z)
            grounds[#grounds + 1] = water_y or ground_y
        end
    end
    table.sort(grounds)
    return grounds[#grounds] + CLEARANCE
end

core.register_on_joinplayer(function(player)
    height = height or cloud_height()
    player:set_clouds({height = height, thickness = THICKNESS})
end)
