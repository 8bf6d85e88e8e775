-- Runs the course as a coroutine, and notes what the player does. It speaks to test_course.py
-- through the log.

local witness = {baiting = false}

local PATIENCE_S = 40
local seen = {}

function witness.say(...)
    core.log("action", "[course] " .. table.concat({...}, " "))
end

-- Has the test work the keyboard and mouse, in xdotool's words.
function witness.input(words)
    witness.say("input", words)
end

-- Waits for `find` to give something, and returns that.
function witness.await(what, find)
    local deadline = core.get_us_time() + PATIENCE_S * 1e6
    while true do
        local found = find()
        if found then
            return found
        end
        assert(core.get_us_time() < deadline, "waited in vain for " .. what)
        coroutine.yield()
    end
end

function witness.note(kind, details)
    seen[kind] = seen[kind] or details
end

function witness.forget()
    seen = {}
end

-- Forgets all that was noted, gives the input, and waits for the first note of a kind.
function witness.expect(kind, words)
    witness.forget()
    witness.input(words)
    return witness.await(kind, function() return seen[kind] end)
end

function witness.noted(kind)
    return seen[kind]
end

function witness.run(script)
    local thread = coroutine.create(script)
    core.register_globalstep(function()
        if coroutine.status(thread) == "dead" then
            return
        end
        local fine, problem = coroutine.resume(thread)
        if not fine then
            local player = core.get_connected_players()[1]
            local place = player and core.pos_to_string(player:get_pos(), 3)
            witness.say("failed:", problem, place or "")
        end
    end)
end

core.register_on_cheat(function(_, cheat)
    if witness.baiting then
        return witness.note("cheat", cheat.type)
    end
    witness.say("failed: the server saw the cheat", cheat.type)
end)

core.register_on_punchnode(function(position, _, _, pointed)
    witness.note("punched node", {under = position, above = pointed.above, us = core.get_us_time()})
end)

core.register_on_dignode(function(position)
    witness.note("dug", {position = position, us = core.get_us_time()})
end)

core.register_on_placenode(function(position, node)
    witness.note("placed", {position = position, param2 = node.param2})
end)

core.register_on_player_hpchange(function(_, change, reason)
    witness.note("damage by " .. reason.type, -change)
end)

core.register_tool("course:pick", {
    description = "Pick",
    tool_capabilities = {groupcaps = {cracky = {times = {[2] = 2}, maxlevel = 2, uses = 0}}},
})

core.register_craftitem("course:wand", {
    description = "Wand",
    range = 8,
    pointabilities = {
        nodes = {["course:water"] = true, ["course:web"] = "blocking"},
        objects = {["group:ghost"] = true},
    },
    on_use = function(_, _, pointed) witness.note("used", pointed) end,
    on_secondary_use = function() witness.note("activated", true) end,
    on_drop = function(stack) witness.note("dropped", stack:get_count()) end,
})

core.register_entity("course:crate", {
    initial_properties = {
        visual = "cube",
        physical = true,
        collisionbox = {-0.5, 0, -0.5, 0.5, 2, 0.5},
        static_save = false,
    },
    on_punch = function()
        witness.note("punched object", true)
        return true
    end,
    on_rightclick = function(self, player)
        player:set_attach(self.object, "", vector.zero(), vector.zero())
        self.object:set_properties({pointable = false})
        witness.note("mounted", true)
    end,
})

return witness
