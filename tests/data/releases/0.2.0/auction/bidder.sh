#!/bin/sh
# Bids the same for every lot.
while read -r _; do echo "${1:-5}"; done
