-- Coroutines: each yields how many ticks to sleep, and waits in a timer wheel.

local ceil = math.ceil

local WHEEL_SLOTS = 1024

-- `now` is the running coroutine's exact clock, which may lie between two ticks.
local scheduler = { SECOND = 60, tick = 0, now = 0 }

local wheel, spare = {}, { count = 0 }
for slot = 0, WHEEL_SLOTS - 1 do
  wheel[slot] = { count = 0 }
end

local function resume(task)
  while task.wakes_at <= scheduler.tick do
    scheduler.now = task.wakes_at
    local delay = task.script(task.subject)
    if not delay then return end
    task.wakes_at = task.wakes_at + delay
  end
  local sleepers = wheel[ceil(task.wakes_at) % WHEEL_SLOTS]
  sleepers.count = sleepers.count + 1
  sleepers[sleepers.count] = task
end

-- Runs `script(subject)` at once, from its starter's exact time.
function scheduler.start(script, subject)
  local now = scheduler.now
  resume({ script = coroutine.wrap(script), subject = subject, wakes_at = now })
  scheduler.now = now
end

function scheduler.next_tick()
  scheduler.tick = scheduler.tick + 1
  local slot = scheduler.tick % WHEEL_SLOTS
  local sleepers = wheel[slot]
  wheel[slot] = spare
  for index = 1, sleepers.count do
    resume(sleepers[index])
  end
  sleepers.count = 0
  spare = sleepers
end

return scheduler
