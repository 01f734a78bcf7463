"""benchmarks/soak.py as a module. The benchmarks are not an installed package."""

import importlib.util

from support import ROOT

_spec = importlib.util.spec_from_file_location("soak", ROOT / "benchmarks" / "soak.py")
soak = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(soak)
