"""The Foescript compiler: text in, a Plan or diagnostics out. It never imports NumPy, Numba or pyglet."""

from .compiler import compile_file, compile_project, compile_source
from .diagnostics import Diagnostic, ParamError, ScriptError
from .files import Files
from .plan import Plan
from .project import Project, ProjectFile
from .syntax.numbers import parse_duration
from .warnings import design_warnings

__all__ = [
    "Diagnostic",
    "Files",
    "ParamError",
    "Plan",
    "Project",
    "ProjectFile",
    "ScriptError",
    "compile_file",
    "compile_project",
    "compile_source",
    "design_warnings",
    "parse_duration",
]
