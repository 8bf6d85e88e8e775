-- Counts the prewarmed pages on disk, and has those deleted that are outdated or past the quota.

local import = ...
local log = import("log")
local quota = import("quota")
local worker = import("worker")

-- A mod may install its provider some steps after the start, and must still find its pages.
local PRUNE_DELAY_US = 5e6

local keeper = {bytes = 0}
local max_bytes = quota.open("page", keeper)
local maker, sizes, prune_at, is_counted

---Starts afresh for a new provider.
---@param new_maker Maker?
function keeper.begin(new_maker)
    maker, sizes, keeper.bytes, is_counted = new_maker, {}, 0, false
    prune_at = maker and core.get_us_time() + PRUNE_DELAY_US
end

---Counts a page that is being written.
---@param name string
---@param bytes integer
---@return boolean fits false if it must not be written
function keeper.reserve(name, bytes)
    local total = keeper.bytes - (sizes[name] or 0) + bytes
    if total <= max_bytes then
        sizes[name], keeper.bytes = bytes, total
    end
    return total <= max_bytes
end

---@return boolean whether the pages on disk are counted, so that more may be written
function keeper.is_ready()
    return is_counted
end

---Has them counted in the next step.
function keeper.hurry()
    prune_at = prune_at and 0
end

local function note(ok, kept)
    is_counted = true
    if not ok then
        return log.fault("old tiles not deleted", kept)
    end
    sizes, maker.stored, maker.stored_pages = kept, {}, 0
    for name, bytes in pairs(kept) do
        keeper.bytes = keeper.bytes + bytes
        maker:note_page(name)
    end
end

function keeper.step()
    if prune_at and core.get_us_time() >= prune_at then
        local pruned = maker
        prune_at = nil
        worker.run("prune_pages",
            {root = maker.root, revision = maker.source.revision, max_bytes = max_bytes},
            function(...) return pruned == maker and note(...) end)
    end
end

return keeper
