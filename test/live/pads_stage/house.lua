-- A schematic of a house with a stone base, log corners and a pitched roof that runs along z.

local STOREY = 4

local function wall(across, along, y, is_corner)
    if is_corner then
        return "trunk"
    elseif y == 0 then
        return "stone"
    end
    return y % STOREY == 2 and (across + along) % 3 ~= 0
        and "glass" or "sandstone"
end

---The width and the length include eaves of one node.
return function(width, length, storeys)
    local eaves_y = storeys * STOREY
    local size, data = {x = width, y = eaves_y + math.ceil(width / 2), z = length}, {}
    for i = 0, size.x * size.y * size.z - 1 do
        local x, y, z = i % width, math.floor(i / width) % size.y, math.floor(i / width / size.y)
        local across, along = math.min(x, width - 1 - x), math.min(z, length - 1 - z)
        local is_wall = math.min(across, along) == 1 and y < eaves_y + across
        local is_door = z == 1 and y < 2 and x == math.floor(width / 2)
        local name = y == eaves_y + across and "wood"
            or is_wall and not is_door and wall(across, along, y, across == along)
        data[i + 1] = {name = name and "horizon:" .. name or "air"}
    end
    return {size = size, data = data}
end
