-- The course runs along +Z, high in the air. Heights count from the top of its first floor.

local ground = {}

local BASE = 200
local LOW, HIGH = vector.new(-2, BASE - 7, -1), vector.new(2, BASE + 9, 33)
local YARD_START, YARD_END = 22, 32
ground.YARD_HEIGHT = -4
-- The last node along Z that is generated, with the test's mapgen_limit.
ground.MAP_EDGE = 287

local function node(name, colour, definition)
    definition.tiles = {"[combine:16x16^[noalpha^[colorize:" .. colour .. ":255"}
    definition.paramtype = definition.drawtype and "light" or nil
    core.register_node("course:" .. name, definition)
end

node("floor", "#999999", {})
node("slab", "#bb9966", {
    drawtype = "nodebox",
    node_box = {type = "fixed", fixed = {-0.5, -0.5, -0.5, 0.5, 0, 0.5}},
})
node("ladder", "#996633", {drawtype = "plantlike", walkable = false, climbable = true})
node("rope", "#ccbb88", {
    drawtype = "plantlike", walkable = false, climbable = true, groups = {disable_descend = 1},
})
node("water", "#3366cc", {
    drawtype = "glasslike", walkable = false, pointable = false,
    liquid_move_physics = true, move_resistance = 1,
})
node("web", "#eeeeee", {drawtype = "plantlike", walkable = false, move_resistance = 7})
node("ice", "#aaddff", {groups = {slippery = 5}})
node("glue", "#ccdd55", {groups = {disable_jump = 1}})
node("spring", "#ff66aa", {groups = {bouncy = 60}})
-- Dug at once, but unbreakable by the time that the server hears so.
node("bait", "#ff0000", {
    groups = {dig_immediate = 3},
    on_punch = function(position) core.set_node(position, {name = "course:floor"}) end,
})
node("rock", "#cc8855", {groups = {cracky = 2}, paramtype2 = "facedir"})

-- The height of the floor at each z from 0 on. Walls end each stretch, so that it does not matter
-- how late a key is let go.
local WALL = 9
local PROFILE = {
    0, 0, 0, 1, 1, 2, 2, WALL, -- a slab at 2, a step, a jump
    2, 0, -- an edge
    0, 0, 4, WALL, -- a ladder at 11
    4, 1, 1, 4, WALL, -- a pool
    4, -4, WALL, -- a drop
}

-- The place of the feet, and of the node that they would be in.
function ground.feet(z, height)
    return vector.new(0, BASE + height - 0.5, z)
end

function ground.place(z, height)
    return vector.new(0, BASE + height, z)
end

function ground.height_of(position)
    return position.y - BASE + 0.5
end

function ground.set(z, height, name)
    core.set_node(ground.place(z, height), {name = name and "course:" .. name or "air"})
end

local function build()
    for z = 0, YARD_END do
        local top = PROFILE[z + 1] or z < YARD_END and ground.YARD_HEIGHT or WALL
        for height = -6, top - 1 do
            for x = -1, 1 do
                core.set_node(vector.new(x, BASE + height, z), {name = "course:floor"})
            end
        end
    end
    assert(#PROFILE == YARD_START)
    ground.set(2, 0, "slab")
    for height = 0, 3 do
        ground.set(11, height, "ladder")
    end
    for height = 1, 3 do
        ground.set(15, height, "water")
        ground.set(16, height, "water")
    end
end

function ground.prepare(when_built)
    core.emerge_area(LOW, HIGH, function(_, _, remaining)
        if remaining == 0 then
            build()
            when_built()
        end
    end)
end

return ground
