#!/bin/sh
# Makes .bot.jar. Usage: compile_kotlin.sh SOURCE...
JAVA_OPTS='-Xmx1g -XX:+UseSerialGC -XX:TieredStopAtLevel=1' \
  kotlinc -nowarn -include-runtime -d .bot.jar "$@" || exit
# The compiler names no main class if there are several.
cd /tmp && jar xf /bot/.bot.jar META-INF/MANIFEST.MF || exit
grep -q ^Main-Class META-INF/MANIFEST.MF && exit
echo "arena: there is no fun main, or more than one"
exit 1
