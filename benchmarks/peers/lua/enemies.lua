-- Enemies: their motions, haste, and the grid that finds their neighbours.

local ffi = require("ffi")
local scheduler = require("scheduler")

local abs, cos, floor, max, min = math.abs, math.cos, math.floor, math.max, math.min
local rad, sin, sqrt = math.rad, math.sin, math.sqrt

local SECOND = scheduler.SECOND
local HASTE_BONUS = 0.5
local CELL_SIZE = 3
local ROW_STRIDE = 4096
local UNFILED = math.huge

-- A struct is a fraction of a table's size, and the crowd outgrows the cache.
local Enemy = ffi.typeof([[struct {
  double x, y, speed, moved_at, hasted_until, cell;
  double direction_x, direction_y, centre_x, centre_y, radius, curvature, angle;
  int slot_in_cell;
  bool circling;
}]])

local enemies = {}
local alive, grid, grid_tick = {}, {}, -1

local function move(enemy, time)
  local hasted = max(min(enemy.hasted_until, time) - enemy.moved_at, 0)
  local distance = enemy.speed * (time - enemy.moved_at + HASTE_BONUS * hasted)
  enemy.moved_at = time
  if enemy.circling then
    local angle = enemy.angle + enemy.curvature * distance
    enemy.angle = angle
    enemy.x = enemy.centre_x + enemy.radius * sin(angle)
    enemy.y = enemy.centre_y + enemy.radius * cos(angle)
  else
    enemy.x = enemy.x + enemy.direction_x * distance
    enemy.y = enemy.y + enemy.direction_y * distance
  end
end

local function refile(enemy, cell)
  if enemy.cell ~= UNFILED then
    local old = grid[enemy.cell]
    local last = old[old.count]
    old[enemy.slot_in_cell], last.slot_in_cell = last, enemy.slot_in_cell
    old.count = old.count - 1
  end
  local new = grid[cell] or { count = 0 }
  grid[cell] = new
  new.count = new.count + 1
  new[new.count], enemy.slot_in_cell, enemy.cell = enemy, new.count, cell
end

-- Refiles those who changed cell, and only on ticks with a query.
local function refresh_grid()
  grid_tick = scheduler.tick
  for index = 1, #alive do
    local enemy = alive[index]
    local cell = floor(enemy.y / CELL_SIZE) * ROW_STRIDE + floor(enemy.x / CELL_SIZE)
    if cell ~= enemy.cell then refile(enemy, cell) end
  end
end

function enemies.spawn(x, y, speed)
  local enemy = Enemy()
  enemy.x, enemy.y, enemy.speed = x, y, speed / SECOND
  enemy.moved_at, enemy.hasted_until, enemy.cell = scheduler.now, -math.huge, UNFILED
  alive[#alive + 1] = enemy
  return enemy
end

-- Starts a straight motion and returns its duration.
function enemies.move_to(enemy, x, y)
  move(enemy, scheduler.now)
  local dx, dy = x - enemy.x, y - enemy.y
  local distance = sqrt(dx * dx + dy * dy)
  enemy.circling = false
  enemy.direction_x, enemy.direction_y = dx / distance, dy / distance
  return distance / enemy.speed
end

-- Starts a circle, anticlockwise if `rotations` is negative, and returns its duration.
function enemies.circle(enemy, radius, start, rotations)
  move(enemy, scheduler.now)
  enemy.circling = true
  enemy.angle = rad(start)
  enemy.centre_x = enemy.x - radius * sin(enemy.angle)
  enemy.centre_y = enemy.y - radius * cos(enemy.angle)
  enemy.radius = radius
  enemy.curvature = (rotations > 0 and 1 or -1) / radius
  return abs(rotations) * 2 * math.pi * radius / enemy.speed
end

function enemies.haste(caster, radius, duration)
  if grid_tick ~= scheduler.tick then refresh_grid() end
  local now, x, y = scheduler.now, caster.x, caster.y
  for row = floor((y - radius) / CELL_SIZE), floor((y + radius) / CELL_SIZE) do
    for column = floor((x - radius) / CELL_SIZE), floor((x + radius) / CELL_SIZE) do
      local allies = grid[row * ROW_STRIDE + column]
      for index = 1, allies and allies.count or 0 do
        local ally = allies[index]
        local dx, dy = ally.x - x, ally.y - y
        if dx * dx + dy * dy <= radius * radius then
          -- The way up to now was covered at the old speed.
          if ally.hasted_until < now then move(ally, now) end
          ally.hasted_until = max(ally.hasted_until, now + duration)
        end
      end
    end
  end
end

function enemies.update()
  local tick = scheduler.tick
  for index = 1, #alive do
    move(alive[index], tick)
  end
end

function enemies.rows()
  local rows = {}
  for id, enemy in ipairs(alive) do
    local bonus = enemy.hasted_until > scheduler.tick and HASTE_BONUS or 0
    rows[id] = { id, enemy.x, enemy.y, enemy.speed * SECOND * (1 + bonus), 0 }
  end
  return rows
end

return enemies
