-- What has happened since the server started, for `/tdl_far status`.

return {
    public_bytes = 0, private_bytes = 0,
    -- Each request for a tile within the grant counts under one of these.
    tiles_confirmed = 0, tiles_from_memory = 0, tiles_after_waiting = 0,
    tiles_refused = 0, lines_closed = 0, jobs_in_workers = 0,
}
