-- Offers the bake that the mod `tdl` reads as the provider.

local import, path = ...
local provider = import("provider")

-- What turns a column into stored bytes; editing any of these makes a new revision.
local PROVIDER_CODE = {"bake", "grid", "palette", "provider", "record", "sampler", "shell"}

local bake = {}

local function read_code(name)
    local file = assert(io.open(path .. "/" .. name .. ".lua", "rb"))
    local text = file:read("*a")
    file:close()
    return text
end

local function revision()
    local parts = {tdl.identity(), core.settings:get("tdl_surface_revision") or ""}
    -- A shaper reports its own changes, but cannot report that it has been removed.
    parts[#parts + 1] = tdl.snapshot().shaper and "shaped"
    for _, name in ipairs(PROVIDER_CODE) do
        parts[#parts + 1] = read_code(name)
    end
    for i, part in ipairs(parts) do
        parts[i] = core.sha1(part)
    end
    return core.sha1(table.concat(parts))
end

local function available()
    return core.global_exists("tdl") and tdl.available
end

---Installs the bake, if there is one and no other mod has registered a provider.
function bake.offer()
    if available() and not provider.current() then
        provider.install({
            column = tdl.column,
            revision = revision(),
            -- As text, which is cheap to hand to a worker with every job.
            bake = {path = tdl.path, snapshot = core.serialize(tdl.snapshot())},
        })
    end
end

return bake
