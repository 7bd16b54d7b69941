#!/bin/sh
# Makes the README's pictures of the examples. The sizes keep each under 400 KB.
set -eu
cd "$(dirname "$0")"

foe render choppers -o choppers.png --size 936x520 --entry twoCircles --player idle --seed 152 --at 4.8s
foe render survivors -o survivors.png --size 720x405 --set immortal=true --at 630s
foe render towers -o towers.png --size 720x411 --at 235s
foe render twinstick -o twinstick.png --size 720x405 --at 190s
foe render boss -o boss.png --size 720x405 --at 55s
