-- Pooled bullets, swept against an idle player who dies of one hit.

local ffi = require("ffi")
local scheduler = require("scheduler")

local abs, cos, max, min, rad, sin = math.abs, math.cos, math.max, math.min, math.rad, math.sin

local SECOND = scheduler.SECOND
local ARENA_WIDTH, ARENA_HEIGHT = 18, 10
local PLAYER_X, PLAYER_Y = 0, 0
local PLAYER_SIZE, BULLET_SIZE = 0.3, 0.1
local REACH = PLAYER_SIZE + BULLET_SIZE

-- A struct is a fraction of a table's size, and the bullets outgrow the cache.
local Bullet = ffi.typeof([[struct {
  double x, y, speed, heading, velocity_x, velocity_y, moved_at, expires_at;
  int id;
  bool despawns_offscreen, seen;
}]])

local bullets = { player_hit = false }

-- The first `count` are alive, and the rest wait to be used again.
local pool, count, fired = {}, 0, 0

local function aim(bullet, heading)
  local angle = rad(heading)
  bullet.heading = heading
  bullet.velocity_x, bullet.velocity_y = bullet.speed * sin(angle), bullet.speed * cos(angle)
end

-- Whether the bullet came within reach of the player in the last `elapsed` ticks.
local function swept_player(bullet, elapsed)
  local dx, dy = bullet.x - PLAYER_X, bullet.y - PLAYER_Y
  local closest_ago = (dx * bullet.velocity_x + dy * bullet.velocity_y) / (bullet.speed * bullet.speed)
  local ago = min(max(closest_ago, 0), elapsed)
  dx, dy = dx - bullet.velocity_x * ago, dy - bullet.velocity_y * ago
  return dx * dx + dy * dy <= REACH * REACH
end

-- Returns whether the bullet is spent.
local function fly(bullet, time)
  local elapsed = time - bullet.moved_at
  local x, y = bullet.x + bullet.velocity_x * elapsed, bullet.y + bullet.velocity_y * elapsed
  bullet.x, bullet.y, bullet.moved_at = x, y, time
  local near = REACH + bullet.speed
  if abs(x - PLAYER_X) <= near and abs(y - PLAYER_Y) <= near and swept_player(bullet, elapsed) then
    bullets.player_hit = true
    return true
  end
  if bullet.expires_at <= time then return true end
  if bullet.despawns_offscreen then
    if x < 0 or x > ARENA_WIDTH or y < 0 or y > ARENA_HEIGHT then return bullet.seen end
    bullet.seen = true
  end
  return false
end

function bullets.fire(x, y, speed, heading, lifespan, despawns_offscreen)
  count, fired = count + 1, fired + 1
  local bullet = pool[count] or Bullet()
  pool[count] = bullet
  bullet.id, bullet.x, bullet.y, bullet.speed = fired, x, y, speed / SECOND
  bullet.moved_at, bullet.expires_at = scheduler.now, scheduler.now + lifespan
  bullet.despawns_offscreen, bullet.seen = despawns_offscreen, false
  aim(bullet, heading)
  return bullet
end

function bullets.turn(bullet, degrees)
  fly(bullet, scheduler.now)
  aim(bullet, bullet.heading + degrees)
end

function bullets.update()
  local tick = scheduler.tick
  -- Backwards, so that the bullet which fills a gap has already flown.
  for index = count, 1, -1 do
    local bullet = pool[index]
    if fly(bullet, tick) then
      pool[index], pool[count] = pool[count], bullet
      count = count - 1
    end
  end
end

function bullets.rows()
  local rows = {}
  for index = 1, count do
    local bullet = pool[index]
    rows[index] = { bullet.id, bullet.x, bullet.y, bullet.speed * SECOND, bullet.heading }
  end
  return rows
end

return bullets
