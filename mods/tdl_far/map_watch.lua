-- Keeps the block index and the real map's backlog up to date as the map is generated and edited.

local import = ...
local area = import("area")
local backlog = import("real/backlog")
local block_index = import("block_index")
local config = import("config")
local log = import("log")
local passes = import("passes")

local NODE_SETTERS = {"set_node", "add_node", "swap_node", "remove_node"}

local floor = math.floor
local map_watch = {}

local function block_of(pos)
    return floor((pos.x + 0.5) / 16), floor((pos.y + 0.5) / 16), floor((pos.z + 0.5) / 16)
end

local function each_block(minp, maxp, margin, visit)
    local x1, y1, z1 = block_of(minp)
    local x2, y2, z2 = block_of(maxp)
    for z = z1 - margin, z2 + margin do
        for y = y1 - margin, y2 + margin do
            for x = x1 - margin, x2 + margin do
                visit(x, y, z)
            end
        end
    end
end

local function toucher(note)
    return not (config.real_map.enabled and config.packs.enabled) and block_index.touch
        or function(x, y, z)
            block_index.touch(x, y, z)
            note(x, y, z)
        end
end

local touch_edited, touch_new = toucher(backlog.add_edit), toucher(backlog.add_land)

local function add_block(x, y, z)
    local id = block_index.add(x, y, z)
    if id and config.real_map.enabled then
        touch_new(x, y, z)
        passes.schedule(id)
    end
end

---Indexes generated land and has it summarised.
---@param minp table nodes
---@param maxp table
function map_watch.add(minp, maxp)
    each_block(minp, maxp, 0, add_block)
end

---Has generated land read again, and sent to the players who may hold it.
---@param minp table nodes
---@param maxp table
function map_watch.reshaped(minp, maxp)
    each_block(minp, maxp, 0, function(x, y, z)
        touch_edited(x, y, z)
        if block_index.has(x, y, z) then
            passes.schedule((area.of_block(x, y, z)), "reshaped")
        end
    end)
end

local function on_generated(minp, maxp)
    -- Trees and light spill one block into the neighbouring mapchunks.
    each_block(minp, maxp, 1, touch_new)
    map_watch.add(minp, maxp)
end

local function on_blocks_changed(hashes)
    for hash in pairs(hashes) do
        touch_edited(hash % 65536 - 32768, floor(hash / 65536) % 65536 - 32768,
            floor(hash / 65536 / 65536) - 32768)
    end
end

local function touch_node(pos)
    touch_edited(block_of(pos))
end

local function touch_nodes(positions)
    for _, pos in ipairs(positions) do
        touch_node(pos)
    end
end

local function touch_manip(map)
    local minp, maxp = map:get_emerged_area()
    each_block(minp, maxp, 0, touch_edited)
end

-- These run inside other mods' calls and the engine's callbacks, which must not fail for us.
local function guarded(fn)
    return function(first, second)
        log.guard("block index", fn, first, second)
    end
end

local function observe(owner, name, observer)
    local original, notify = owner[name], guarded(observer)
    owner[name] = function(subject, ...)
        notify(subject)
        return original(subject, ...)
    end
end

-- Before 5.7 the engine reports no edits, so the calls that make most of them are wrapped.
-- The rest (flowing liquid, schematics) show when a summary reaches its maximum age.
local function watch_edit_calls()
    core.register_on_dignode(guarded(touch_node))
    core.register_on_placenode(guarded(touch_node))
    for _, name in ipairs(NODE_SETTERS) do
        observe(core, name, touch_node)
    end
    observe(core, "bulk_set_node", touch_nodes)
    -- A VoxelManip cannot be made until the map exists; its metatable is its method table.
    core.after(0, guarded(function()
        observe(getmetatable(core.get_voxel_manip()), "write_to_map", touch_manip)
    end))
end

---Registers the callbacks. Call at load time.
function map_watch.start()
    core.register_on_generated(guarded(on_generated))
    if core.register_on_mapblocks_changed then
        core.register_on_mapblocks_changed(guarded(on_blocks_changed))
    else
        watch_edit_calls()
    end
    core.register_on_shutdown(guarded(function() block_index.save(math.huge) end))
end

return map_watch
