-- Shares tdl_far_storage_mb out. The shares are fixed, so that no kind of data ousts another.

local import = ...
local config = import("config")

local SHARES = {summary = 1 / 2, page = 3 / 8, tile = 1 / 16, index = 1 / 16}
local NAMES = {
    summary = "summaries", page = "prewarmed tiles", tile = "version 1 tiles", index = "index",
}

local quota = {}
local accounts = {}

---Lists a kind of data in the status.
---@param kind string
---@param account {bytes: integer} kept up to date by its owner
---@return number bytes that it may hold; no limit for a kind that has a bound of its own
function quota.open(kind, account)
    accounts[kind] = account
    return SHARES[kind] and config.storage_bytes * SHARES[kind] or math.huge
end

---@return {name: string, bytes: integer}[]
function quota.uses()
    local uses = {}
    for kind, account in pairs(accounts) do
        uses[#uses + 1] = {name = NAMES[kind] or kind, bytes = account.bytes}
    end
    table.sort(uses, function(a, b) return a.name < b.name end)
    return uses
end

return quota
