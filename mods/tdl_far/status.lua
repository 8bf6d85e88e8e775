-- `/tdl_far status`: what is being served, to whom, and at what cost.

local import = ...
local channel = import("channel")
local command = import("command")
local config = import("config")
local grant = import("grant")
local meter = import("meter")
local provider = import("provider")
local quota = import("quota")
local tally = import("tally")

local MAX_LISTED_CLIENTS = 8

local status = {}

local function size(bytes)
    return bytes < 1e6 and ("%.1f kB"):format(bytes / 1e3) or ("%.1f MB"):format(bytes / 1e6)
end

local function provider_line()
    local source = provider.current()
    if not source then
        return "Provider: none, so only explored land is shown."
    end
    return ("Provider: %s. Revision: %s."):format(
        source.name, source.revision or "none, so there are no tiles")
end

local function grant_line()
    local limit = config.unprivileged_distance
    return ("Grant: %d nodes%s."):format(
        provider.current() and config.provider_distance or config.rendering_distance,
        limit and ("; at most %d without the privilege %s"):format(limit, grant.PRIVILEGE) or "")
end

local function add_clients(lines, pack_clients)
    local others = {}
    for _, listener in ipairs(channel.listeners()) do
        others[listener.name] = true
    end
    for _, client in ipairs(pack_clients) do
        others[client.player] = nil
    end
    local count = 0
    for _ in pairs(others) do
        count = count + 1
    end
    lines[#lines + 1] = ("Clients: %d on packs, %d on the public channel."):format(
        #pack_clients, count)
    table.sort(pack_clients, function(a, b) return a.bytes > b.bytes end)
    for i = 1, math.min(#pack_clients, MAX_LISTED_CLIENTS) do
        local client = pack_clients[i]
        lines[#lines + 1] = ("  %s: sent %s; awaits %d tiles and %d summaries."):format(
            client.player, size(client.bytes), client.tiles, client.summaries)
    end
end

local function cache_line()
    local hits = tally.tiles_confirmed + tally.tiles_from_memory
    local all = hits + tally.tiles_after_waiting
    return ("Cache hits: %d of %d tiles (%.0f%%), of which clients held %d. Refused: %d."):format(
        hits, all, 100 * hits / math.max(all, 1), tally.tiles_confirmed, tally.tiles_refused)
end

local function storage_line()
    local parts, total = {}, 0
    for i, use in ipairs(quota.uses()) do
        parts[i], total = use.name .. " " .. size(use.bytes), total + use.bytes
    end
    return ("Storage: %s of %s (%s)."):format(
        size(total), size(config.storage_bytes), table.concat(parts, ", "))
end

local function step_line()
    local steps, median, _, p99, worst = meter.percentiles()
    return ("Step time: median %.2f ms, 99th percentile %.2f ms, worst %.2f ms, of %d steps.")
        :format(median, p99, worst, steps)
end

---@class Report what the services fill in
---@field clients {player: string, bytes: integer, tiles: integer, summaries: integer}[]
---@field queues string[]

local function compose(services)
    local report = {clients = {}, queues = {}}
    for _, service in ipairs(services) do
        if service.report then
            service.report(report)
        end
    end
    report.queues[#report.queues + 1] = "jobs in workers " .. tally.jobs_in_workers
    local lines = {provider_line(), grant_line()}
    add_clients(lines, report.clients)
    for _, line in ipairs({
        "Queues: " .. table.concat(report.queues, ", ") .. ".",
        cache_line(),
        ("Sent: %s in packs, %s on the public channel. Lines closed: %d."):format(
            size(tally.private_bytes), size(tally.public_bytes), tally.lines_closed),
        storage_line(),
        step_line(),
    }) do
        lines[#lines + 1] = line
    end
    return table.concat(lines, "\n")
end

---Adds the verb.
---@param services Service[]
function status.offer(services)
    command.add("status", function(_, rest)
        if rest == "" then
            return true, config.far_rendering and compose(services)
                or "Far rendering is off. Set goanna_far_rendering = true and restart the server."
        end
    end)
end

return status
