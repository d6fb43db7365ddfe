"""Compiling a function only as far as its callers need, since each takes in a copy of it.

Numba would also optimise it with all that it calls, and make machine code that nobody runs.
"""

from typing import Any

from numba.core import codegen, compiler


class _Part(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Keep the code for callers, and have LLVM make none for the part itself."""
        self._shared_module = self._final_module.clone()
        _link_as(self._shared_module, "linkonce_odr")
        _link_as(self._final_module, "available_externally")


def _link_as(module: Any, linkage: str) -> None:
    for function in module.functions:
        if not function.is_declaration and function.linkage.name in ("external", "linkonce_odr"):
            function.linkage = linkage


class PartCompiler(compiler.Compiler):
    def compile_extra(self, function: Any) -> Any:
        engine, name = self.state.targetctx.codegen(), function.__qualname__
        self.state.library = _Part(engine, name)  # type: ignore[no-untyped-call]
        return super().compile_extra(function)  # type: ignore[no-untyped-call]
