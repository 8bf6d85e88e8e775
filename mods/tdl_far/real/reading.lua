-- Takes one chore from the map to its new tiles. The server thread only copies blocks.

local import = ...
local block_index = import("block_index")
local log = import("log")
local meter = import("meter")
local release_run = import("release_run")
local stack = import("real/stack")
local worker = import("worker")

-- A block on disk takes about 0.1 ms, and the clock is only read between runs.
local MAX_RUN_BLOCKS = 4
-- Set aside for each block, to copy it to a worker and to free it.
local HANDOVER_US = 20
local MAX_BLOCKS_IN_FLIGHT = 256
-- Of a stack, from the top. The number doubles until the ground is found.
local FIRST_BLOCKS = 12
-- Around a change, so that land which was indexed before the real map is read with it.
local INDEX_MARGIN = 8

---@class Reading
---@field chore Chore
---@field tiles {x: integer, z: integer, deflated: string, low: integer, high: integer}[]
local Reading = {}
Reading.__index = Reading

-- Returns nil if no block that shows has changed, and none is new.
local function states_after(place, states)
    local matters = false
    for y = math.max(stack.LOWEST, place.low - INDEX_MARGIN),
            math.min(stack.HIGHEST, place.high + INDEX_MARGIN) do
        local state = stack.at(states, y)
        if state == stack.ABSENT and block_index.has(place.x, y, place.z) or y >= place.low
                and y <= place.high and (state == stack.AIR or state == stack.FILLED) then
            states, matters = stack.with(states, y, stack.FILLED), true
        end
    end
    return matters and states or nil
end

-- The runs to read, from the top. Buried blocks are read only once the others have not sufficed.
local function plan(states, most)
    local runs, pattern = {}, ("()[%s%s]"):format(stack.FILLED,
        most > FIRST_BLOCKS and stack.BURIED or "")
    for depth in states:reverse():gmatch(pattern) do
        local y, run = stack.HIGHEST + 1 - depth, runs[#runs]
        if most == 0 then
            break
        elseif run and run.y == y + 1 and run.count < MAX_RUN_BLOCKS then
            run.y, run.count = y, run.count + 1
        else
            runs[#runs + 1] = {y = y, count = 1}
        end
        most = most - 1
    end
    return runs
end

---@private
function Reading:ask(task, input, on_result)
    self.awaited = self.awaited + 1
    worker.run(task, input, function(ok, result)
        self.awaited = self.awaited - 1
        if ok then
            on_result(result)
        else
            log.fault("the real map is not updated", result)
        end
    end)
end

---@param chore Chore
---@param folder string
---@return Reading
function Reading.new(chore, folder)
    local self = setmetatable(
        {chore = chore, unread = {}, tiles = {}, awaited = 0, in_flight = 0}, Reading)
    local places = {}
    for _, place in pairs(chore.stacks) do
        places[#places + 1] = place
    end
    self:ask("real_states", {folder = folder, stacks = places}, function(stored)
        for i, place in ipairs(places) do
            self.unread[i] = {place = place, stored = stored[i], most = FIRST_BLOCKS}
        end
    end)
    return self
end

-- Reads one run of a stack. Returns its blocks.
local function read_run(order)
    local place = order.place
    if not order.runs then
        order.states = order.states or states_after(place, order.stored)
        order.runs, order.read = order.states and plan(order.states, order.most) or {}, 0
    end
    local run = order.runs[order.read + 1]
    if not run then
        return 0
    end
    run.map = core.get_voxel_manip({x = place.x * 16, y = run.y * 16, z = place.z * 16},
        {x = place.x * 16, y = (run.y + run.count - 1) * 16, z = place.z * 16})
    order.read = order.read + 1
    return run.count
end

---@private
function Reading:hand_over(orders)
    local stacks, blocks = {}, 0
    for i, order in ipairs(orders) do
        stacks[i] = {states = order.states, runs = order.runs}
        for _, run in ipairs(order.runs) do
            blocks = blocks + run.count
        end
    end
    self.in_flight = self.in_flight + blocks
    self:ask("real_reduce", stacks, function(results)
        self.in_flight = self.in_flight - blocks
        for i, order in ipairs(orders) do
            local place, result = order.place, results[i]
            if result.deflated then
                table.insert(self.tiles, {x = place.x, z = place.z, low = place.low,
                    high = place.high, deflated = result.deflated})
            else
                table.insert(self.unread,
                    {place = place, states = result.states, most = 2 * order.most})
            end
        end
    end)
    for _, order in ipairs(orders) do
        for _, run in ipairs(order.runs) do
            release_run(run)
        end
    end
end

---Copies blocks until the deadline.
---@param deadline number by meter.clock
function Reading:advance(deadline)
    local orders = {}
    while self.unread[1] and (self.in_flight < MAX_BLOCKS_IN_FLIGHT or self.awaited == 0)
            and meter.clock() < deadline do
        local order = table.remove(self.unread)
        deadline = deadline - read_run(order) * HANDOVER_US
        if order.states then
            table.insert(order.read < #order.runs and self.unread or orders, order)
        end
    end
    if orders[1] then
        self:hand_over(orders)
    end
end

---@return boolean
function Reading:is_finished()
    return self.awaited == 0 and not self.unread[1]
end

return Reading
