-- Which mapblocks are generated, and which of those have changed since they were summarised.
-- The engine cannot say, and asking it for a block that does not exist creates a blank one.

local import = ...
local Fifo = import("fifo")
local Lru = import("lru")
local Store = import("store")
local area = import("area")
local config = import("config")

local FORMAT = 1
local MAX_STORED_AREAS = 1048576
local AREAS_IN_MEMORY = 1024
local MAX_UNSAVED_AREAS = 256

-- A block's state is stored as this character. READING is stored too, and counts as stale.
local ABSENT, STALE, READING, FRESH = ("-srf"):byte(1, 4)
local ALL_ABSENT = string.char(ABSENT):rep(area.BLOCKS)
local NOTHING = {}

local block_index = {}
local store = Store.new("index", FORMAT, MAX_STORED_AREAS)
local memory = Lru.new(AREAS_IN_MEMORY)
local unsaved, save_order = {}, Fifo.new()

local function states_of(id)
    local states = unsaved[id] or memory:get(id)
    if not states then
        local text = store:get(area.name(id))
        states = text and #text == area.BLOCKS and {text:byte(1, -1)} or NOTHING
        memory:put(id, states)
    end
    return states
end

---Writes changed areas to mod storage.
---@param limit number how many at most
---@param age_us number? only those that have been unsaved for this long
function block_index.save(limit, age_us)
    for _ = 1, math.min(limit, save_order:size()) do
        if age_us and core.get_us_time() - save_order:peek().since < age_us then
            return
        end
        local id = save_order:pop().id
        local states = unsaved[id]
        unsaved[id] = nil
        store:put(area.name(id), string.char(unpack(states)))
    end
end

local function set(id, slot, state)
    local states = states_of(id)
    if states == NOTHING then
        states = {ALL_ABSENT:byte(1, -1)}
        memory:put(id, states)
    end
    states[slot] = state
    if not unsaved[id] then
        block_index.save(save_order:size() + 1 - MAX_UNSAVED_AREAS)
        unsaved[id] = states
        save_order:push({id = id, since = core.get_us_time()})
    end
end

local function state_of(id, slot)
    return states_of(id)[slot] or ABSENT
end

---@return boolean
function block_index.has(x, y, z)
    local id, slot = area.of_block(x, y, z)
    return id ~= nil and state_of(id, slot) ~= ABSENT
end

---Notes that a mapblock has been generated.
---@return integer? area
function block_index.add(x, y, z)
    local id, slot = area.of_block(x, y, z)
    if id then
        set(id, slot, STALE)
    end
    return id
end

---Notes that a mapblock has changed, if it is one that is known to be generated.
function block_index.touch(x, y, z)
    local id, slot = area.of_block(x, y, z)
    local state = id and state_of(id, slot)
    if state == READING or state == FRESH then
        set(id, slot, STALE)
    end
end

---Lists the generated blocks of an area that need reading: none if the real map is off.
---@param id integer
---@param is_held fun(slot: integer): boolean whether an unchanged block can be skipped
---@return integer[] slots ascending
function block_index.unread(id, is_held)
    local slots = {}
    for slot, state in ipairs(config.real_map.enabled and states_of(id) or NOTHING) do
        if state ~= ABSENT and not (state == FRESH and is_held(slot)) then
            slots[#slots + 1] = slot
        end
    end
    return slots
end

---Notes that a block is being read, so that a change from now on is not lost.
function block_index.begin_read(id, slot)
    set(id, slot, READING)
end

---Notes that what was read is stored.
---@param exists boolean false if the map turned out not to have the block
function block_index.end_read(id, slot, exists)
    if state_of(id, slot) == READING then
        set(id, slot, exists and FRESH or ABSENT)
    end
end

return block_index
