-- The four workloads and the tick loop. One Lua state holds one game.

local bullets = require("bullets")
local enemies = require("enemies")
local scheduler = require("scheduler")

local random, wait = math.random, coroutine.yield

local SECOND = scheduler.SECOND

local function roll(low, high)
  return low + (high - low) * random()
end

local workloads = {}

function workloads.chains(actors)
  local function chopper(enemy)
    wait(enemies.move_to(enemy, 14, 7.5))
    while true do
      wait(enemies.circle(enemy, 2, 90, 2.5))
      wait(enemies.circle(enemy, 2, 270, -2.5))
    end
  end

  for _ = 1, actors do
    scheduler.start(chopper, enemies.spawn(roll(15, 30), roll(0, 10), 4))
  end
end

function workloads.swerve(actors)
  local function dart(bullet)
    while true do
      bullets.turn(bullet, roll(-30, 30))
      wait(roll(5, 25))
    end
  end

  for _ = 1, actors do
    scheduler.start(dart, bullets.fire(roll(100, 240), roll(100, 240), 4, roll(0, 360), math.huge, false))
  end
  wait(3600 * SECOND)
end

function workloads.auras(actors)
  local function drummer(enemy)
    enemies.circle(enemy, 2, 0, math.huge)
    while true do
      wait(0.5 * SECOND)
      enemies.haste(enemy, 3, 0.25 * SECOND)
    end
  end

  local side = math.sqrt(actors)
  for _ = 1, actors do
    scheduler.start(drummer, enemies.spawn(roll(0, side), roll(0, side), 4))
    wait(0.5 * SECOND / (actors - 1))
  end
end

function workloads.storm(actors)
  local turret, pellets = enemies.spawn(9, 5, 0), actors / 40
  while true do
    local heading = scheduler.now / SECOND * 37
    for index = 0, pellets - 1 do
      bullets.fire(turret.x, turret.y, 1, heading + index * 360 / pellets, 4 * SECOND, true)
    end
    wait(0.1 * SECOND)
  end
end

local game = { enemies = enemies, bullets = bullets }

function game.start(workload, actors, seed)
  math.randomseed(seed)
  scheduler.start(workloads[workload], actors)
end

function game.step(ticks)
  for _ = 1, ticks do
    scheduler.next_tick()
    enemies.update()
    bullets.update()
  end
end

return game
