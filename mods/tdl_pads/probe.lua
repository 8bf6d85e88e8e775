-- Checks a record against the column function, the map and the far terrain's workers.

local mod = ...
local chunks, constants, geometry = mod.chunks, mod.constants, mod.geometry

local LAST = constants.PROBES_PER_SIDE - 1
local FAR_STEP = 4

local probe = {}

-- Columns spread over the beds of some shapes and `beyond` them, each with its shape.
local function spread_over(shapes, beyond)
    local places = {}
    for i = 0, (LAST + 1) ^ 2 - 1 do
        local shape = shapes[1 + math.floor(i * #shapes / (LAST + 1) ^ 2)]
        local margin = shape.apron + shape.radius + beyond * shape.talus
        local x, z = geometry.column_at(shape,
            (i % (LAST + 1) * 2 / LAST - 1) * (shape.half_x + margin),
            (math.floor(i / (LAST + 1)) * 2 / LAST - 1) * (shape.half_z + margin))
        places[i + 1] = {x = x, z = z, shape = shape}
    end
    return places
end

local function flatness(made, shapes)
    local count, off = 0, 0
    for _, place in ipairs(spread_over(shapes, 0)) do
        local across, along = geometry.to_local(place.shape, place.x, place.z)
        if geometry.bed_distance(place.shape, across, along) == 0 then
            count = count + 1
            off = off + (tdl.column(place.x, place.z) ~= mod.ground.bed_y(place.shape, along)
                and 1 or 0)
        end
    end
    local subject = made.kind == "route" and "The bed is on grade" or "The platform is flat"
    return true, off == 0 and ("%s at all %d columns tried."):format(subject, count)
        or ("%s at %d of %d columns tried; a pad, notch or route nearby shapes the rest.")
            :format(subject, count - off, count)
end

-- Whether the map's ground is where the column function says; nil if it is not generated or is
-- built on. An untouched column may have a cave's mouth, and is not judged either.
local function map_agrees(place, kind_at)
    local x, z = place.x, place.z
    local y, natural = tdl.column(x, z), tdl.natural_ground(x, z)
    if not (natural and mod.registry.live_field():shape(x, z, natural, 1)
            and chunks.exists(x, y, z) and chunks.exists(x, y + 1, z)) then
        return nil
    end
    core.load_area(vector.new(x, y, z), vector.new(x, y + 1, z))
    local kinds = {}
    for i = 0, 1 do
        local name = core.get_node(vector.new(x, y + i, z)).name
        kinds[i] = core.registered_nodes[name] and kind_at(core.get_content_id(name), x, y + i, z)
        if not kinds[i] or kinds[i] == "built" then
            return nil
        end
    end
    return kinds[0] == "ground" and kinds[1] ~= "ground"
end

-- Each group of places counts once, and only if all of them can be judged.
local function compare_map(subject, groups)
    local kind_at, count, wrong, example = mod.nodes.judge(), 0, 0, nil
    for _, group in ipairs(groups) do
        local first, last = map_agrees(group[1], kind_at), map_agrees(group[#group], kind_at)
        if first ~= nil and last ~= nil then
            count = count + 1
            if not (first and last) then
                wrong, example = wrong + 1, first and group[#group] or group[1]
            end
        end
    end
    if wrong > 0 then
        return false, ("%s at only %d of %d places; see (%d, %d). Clear what was built or "
            .. "protected there, and use /pad reshape."):format(
                subject, count - wrong, count, example.x, example.z)
    end
    return true, count > 0 and ("%s at all %d places tried."):format(subject, count)
        or subject .. ": nothing generated to try."
end

-- For each place, the two columns at the nearest border between chunks, across x or z in turn.
local function borders_near(places)
    local pairs_found, seen = {}, {}
    for i, place in ipairs(places) do
        local axis = i % 2 == 0 and "x" or "z"
        local first, width = chunks.span(axis, place[axis])
        local before, after = {x = place.x, z = place.z}, {x = place.x, z = place.z}
        after[axis] = place[axis] - first < width / 2 and first or first + width
        before[axis] = after[axis] - 1
        local key = axis .. after.x .. " " .. after.z
        pairs_found[#pairs_found + 1], seen[key] = not seen[key] and {before, after} or nil, true
    end
    return pairs_found
end

local function compare_far(places, on_done)
    local samples, expected = {}, {}
    for i, place in ipairs(places) do
        samples[i] = {x = place.x - place.x % FAR_STEP + FAR_STEP / 2,
            z = place.z - place.z % FAR_STEP + FAR_STEP / 2}
        expected[i] = tdl.column(samples[i].x, samples[i].z, FAR_STEP)
    end
    local function judge(heights)
        local right = 0
        for i, height in ipairs(heights or {}) do
            right = right + (height == expected[i] and 1 or 0)
        end
        on_done(right == #samples, ("Far tiles agree at %s %d samples tried."):format(
            right == #samples and "all" or ("only %d of"):format(right), #samples))
    end
    if not (core.global_exists("tdl_far") and tdl_far.sample_heights(samples, FAR_STEP, judge)) then
        on_done(true, "No far tiles are served.")
    end
end

---@param made Record an active one
---@param on_done fun(ok: boolean, lines: string[]) called now or in a later step
function probe.run(made, on_done)
    local shapes, lines, all_ok = mod.record.shapes(made), {}, true
    local function note(ok, line)
        all_ok, lines[#lines + 1] = all_ok and ok, line
    end
    local wide, singles = spread_over(shapes, 1), {}
    for _, places in ipairs({spread_over(shapes, 0), wide}) do
        for _, place in ipairs(places) do
            singles[#singles + 1] = {place}
        end
    end
    note(flatness(made, shapes))
    if mod.jobs.are_pending_in(
            {x0 = made.minp.x, z0 = made.minp.z, x1 = made.maxp.x, z1 = made.maxp.z}) then
        note(false, "The land is still being reshaped; try again in a moment.")
    else
        note(compare_map("Generated nodes agree", singles))
        note(compare_map("Mapchunks meet", borders_near(wide)))
    end
    compare_far(wide, function(ok, line)
        note(ok, line)
        on_done(all_ok, lines)
    end)
end

return probe
