"""The workloads as a game programmer would write them without Foescript, once in each language.

`lua/` and `python/` mirror each other file by file. Both count time in ticks, so that the scripts' periods
are exact in floating point. They take three shortcuts that save them work and barely change the end states:
wakes within one tick are not sorted, a radius query sees the crowd as of the last tick, and a motion's
duration is fixed when it starts.
"""
