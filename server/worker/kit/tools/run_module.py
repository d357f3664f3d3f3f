"""Runs a file as a module of the package that it lies in. Usage: run_module.py FILE"""
import runpy
import sys
from pathlib import Path

main = Path(sys.argv.pop(1)).resolve()
package = main.parent
while (package.parent / "__init__.py").exists():
    package = package.parent
# Its own folder stays on the path, as it is for a script.
sys.path[0:1] = [str(package.parent), str(main.parent)]
name = ".".join(main.with_suffix("").relative_to(package.parent).parts)
runpy.run_module(name, run_name="__main__", alter_sys=True)
