-- Builds a yard for test_survival.py, and logs what the server knows whenever that changes.

local PLACES = {
    low_log = vector.new(0, 1, 2),
    high_log = vector.new(0, 2, 2),
    chest = vector.new(2, 1, 2),
    furnace = vector.new(4, 1, 2),
    sign = vector.new(9, 2, 2),
}
local LOW, HIGH = vector.new(-4, 0, -4), vector.new(10, 0, 5)

local facts = {said = "", deaths = 0}
local last_report

local function build()
    for x = LOW.x, HIGH.x do
        for z = LOW.z, HIGH.z do
            core.set_node(vector.new(x, 0, z), {name = "default:stone"})
        end
    end
    core.set_node(PLACES.low_log, {name = "default:tree"})
    core.set_node(PLACES.high_log, {name = "default:tree"})
    core.set_node(vector.offset(PLACES.high_log, 0, 1, 0), {name = "default:leaves"})
    core.set_node(PLACES.chest, {name = "default:chest"})
    core.set_node(PLACES.furnace, {name = "default:furnace"})
    core.set_node(vector.offset(PLACES.sign, 0, 0, 1), {name = "default:stone"})
    core.set_node(PLACES.sign, {name = "default:sign_wall_wood", param2 = 4})
    core.get_meta(PLACES.chest):get_inventory():set_stack("main", 1, "default:sand 9")
    core.log("action", "[homestead] built")
end

-- Each stack under a key such as "player.main.1".
local function note_stacks(report, owner, inventory)
    for name, list in pairs(inventory and inventory:get_lists() or {}) do
        for index, stack in ipairs(list) do
            if not stack:is_empty() then
                report[("%s.%s.%d"):format(owner, name, index)] =
                    stack:get_name():gsub("^default:", "") .. " " .. stack:get_count()
            end
        end
    end
end

local function observe(player)
    local report = table.copy(facts)
    report.hp = player:get_hp()
    report.height = math.floor(player:get_pos().y * 100 + 0.5) / 100
    report.sign = core.get_meta(PLACES.sign):get_string("text")
    note_stacks(report, "player", player:get_inventory())
    note_stacks(report, "chest", core.get_meta(PLACES.chest):get_inventory())
    note_stacks(report, "furnace", core.get_meta(PLACES.furnace):get_inventory())
    for _, object in ipairs(core.get_objects_inside_radius(player:get_pos(), 16)) do
        local entity = object:get_luaentity()
        report.dropped = entity and entity.itemstring or report.dropped
    end
    return core.write_json(report)
end

core.register_globalstep(function()
    local player = core.get_connected_players()[1]
    local report = player and observe(player)
    if report and report ~= last_report then
        core.log("action", "[homestead] sees " .. report)
    end
    last_report = report
end)

core.register_on_joinplayer(function(player)
    player:set_sky({type = "plain", base_color = "white"})
end)
core.register_on_chat_message(function(_, message) facts.said = message end)
core.register_on_dieplayer(function() facts.deaths = facts.deaths + 1 end)
core.register_on_cheat(function(_, cheat) facts.cheat = cheat.type end)

core.after(0, core.emerge_area, LOW, vector.offset(HIGH, 0, 64, 0), function(_, _, remaining)
    if remaining == 0 then
        build()
    end
end)
