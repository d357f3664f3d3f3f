#!/bin/sh
# Makes .bot.dll with the SDK's own compiler, since `dotnet build` wants the network.
# Usage: compile_dotnet.sh HEAP_MB SOURCE...
heap_bytes=$(($1 << 20))
shift
newest() { printf '%s\n' "$@" | sort -V | tail -n 1; }
root=$(dirname "$(readlink -f "$(command -v dotnet)")")
runtime=$(newest "$root"/shared/Microsoft.NETCore.App/*)
for library in "$(newest "$root"/packs/Microsoft.NETCore.App.Ref/*)"/ref/*/*.dll; do
  echo "-r:\"$library\""
done >/tmp/references

if grep -rqsi --include='*.csproj' '<ImplicitUsings>\(enable\|true\)' .; then
  for space in '' .Collections.Generic .IO .Linq .Threading .Threading.Tasks; do
    echo "global using System$space;"
  done >/tmp/usings.cs
  set -- "$@" /tmp/usings.cs
fi
cat >.bot.runtimeconfig.json <<END
{"runtimeOptions": {
  "framework": {"name": "Microsoft.NETCore.App", "version": "${runtime##*/}"},
  "rollForward": "Major",
  "configProperties": {"System.GC.Concurrent": false, "System.GC.HeapHardLimit": $heap_bytes}}}
END
exec dotnet "$(newest "$root"/sdk/*/Roslyn/bincore/csc.dll)" -nologo -nostdlib @/tmp/references \
  -optimize -unsafe -warn:0 -langversion:latest -out:.bot.dll "$@"
