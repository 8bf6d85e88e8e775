-- An area's stored summary, and how new records merge into it.
--
-- Stored text: "<identity> <checked> <origins> <names>|<base64 of deflated records>"
--   identity  of the provider whose shells it holds, with the stamp of any change there; or "-"
--   checked   when every real record was last read, in seconds since 1970
--   origins   a letter per block: r read from the map, p from the provider, - neither

local import = ...
local Palette = import("palette")
local area = import("area")
local record = import("record")

-- What a message has left after the records and the longest header.
local MAX_PALETTE_BYTES = 2600
local REAL, PROVIDER, NEITHER = "r", "p", "-"
local NO_SHELLS = {names = {}, records = {}}

local summary = {FORMAT = 1, NO_IDENTITY = "-", NO_REAL_BODY = "|"}

---@class Stored
---@field identity string
---@field checked integer
---@field origins string
---@field names string
---@field packed string

---@param text string?
---@return Stored?
function summary.parse(text)
    local identity, checked, origins, names, packed =
        (text or ""):match("^(%S+) (%d+) ([rp-]+) ([^|]*)|(.*)$")
    return identity and #origins == area.BLOCKS and {
        identity = identity, checked = tonumber(checked), origins = origins,
        names = names, packed = packed,
    } or nil
end

---@param stored Stored?
---@param slot integer
---@return boolean
function summary.is_real(stored, slot)
    return stored ~= nil and stored.origins:byte(slot) == REAL:byte()
end

---@param stored Stored?
---@return boolean
function summary.has_shells(stored)
    return stored ~= nil and stored.origins:find(PROVIDER, 1, true) ~= nil
end

-- Splits stored records by origin, marking those of the provider if they lack the bit.
local function unpack_stored(stored)
    local names, real, shells = {}, {}, {}
    if stored then
        for name in stored.names:gmatch("[^,]+") do
            names[#names + 1] = name
        end
        local payload = core.decompress(core.decode_base64(stored.packed), "deflate")
        for slot = 1, area.BLOCKS do
            local origin = stored.origins:sub(slot, slot)
            local text = payload:sub((slot - 1) * record.BYTES + 1, slot * record.BYTES)
            real[slot] = origin == REAL and text or nil
            shells[slot] = origin == PROVIDER and record.marked_as_shell(text) or nil
        end
    end
    return {names = names, records = real}, {names = names, records = shells}
end

-- Returns the winning record of each slot with its part; the last part to have one wins.
local function newest(parts)
    local records, sources = {}, {}
    for _, part in ipairs(parts) do
        for slot, text in pairs(part.records) do
            records[slot], sources[slot] = text ~= record.NONE and text or nil, part
        end
    end
    return records, sources
end

-- The palette is built afresh in slot order, so equal land gives equal bytes.
local function assemble(real_parts, shells)
    local palette, translators = Palette.new(MAX_PALETTE_BYTES), {}
    local real, sources = newest(real_parts)
    local records, origins = {}, {}
    for slot = 1, area.BLOCKS do
        local part = sources[slot]
        if real[slot] then
            translators[part] = translators[part] or record.translator(part.names, palette, 1)
            records[slot], origins[slot] = translators[part](real[slot]), REAL
        end
    end
    local translate = record.translator(shells.names, palette, 0)
    for slot = 1, area.BLOCKS do
        if not records[slot] then
            local text = shells.records[slot]
            records[slot] = text and translate(text) or record.NONE
            origins[slot] = text and PROVIDER or NEITHER
        end
    end
    return palette, table.concat(records), origins
end

local function deflate(payload)
    return core.encode_base64(core.compress(payload, "deflate"))
end

---@class Merged
---@field body string for a reply
---@field real_body string? for a pack client: deflated, and without shells
---@field text string? to store; nil if the stored text is still right
---@field changed boolean whether a client holding the stored summary would see a difference
---@field replaced_shell boolean whether real land took the place of a shell

---@param stored Stored?
---@param parts Part[] newly read from the map
---@param shells Part? nil keeps the stored shells, if they are of this identity
---@param header {identity: string, checked: integer, real: boolean?} `real` asks for real_body
---@return Merged
function summary.merge(stored, parts, shells, header)
    local old_real, old_shells = unpack_stored(stored)
    local shells_hold = stored and stored.identity == header.identity
        and header.identity ~= summary.NO_IDENTITY
    local real_parts = {old_real, unpack(parts)}
    local palette, payload, origins =
        assemble(real_parts, shells or shells_hold and old_shells or NO_SHELLS)

    local merged = {body = palette:body(payload), replaced_shell = false}
    for slot in pairs(old_shells.records) do
        merged.replaced_shell = merged.replaced_shell or origins[slot] == REAL
    end
    local names = table.concat(palette.names, ",")
    local packed = deflate(payload)
    if header.real and table.concat(origins):find(PROVIDER, 1, true) then
        local real_palette, real_payload = assemble(real_parts, NO_SHELLS)
        merged.real_body = table.concat(real_palette.names, ",") .. "|" .. deflate(real_payload)
    elseif header.real then
        merged.real_body = names .. "|" .. packed
    end
    merged.changed = not stored or stored.names ~= names or stored.packed ~= packed
    if merged.changed or stored.identity ~= header.identity or stored.checked ~= header.checked then
        merged.text = ("%s %d %s %s|%s"):format(
            header.identity, header.checked, table.concat(origins), names, packed)
    end
    return merged
end

return summary
