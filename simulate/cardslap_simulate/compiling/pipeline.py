"""Numba's compiler, with only the work that a kernel needs.

Left to itself, numba optimises every function and turns it into machine code, and then does so again inside each of
its callers. A step is only ever run inside a kernel, so here that is done once, for the whole kernel.
Like the cache, this leans on private parts of numba.
"""

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler, compiler_machinery, typed_passes, types, untyped_passes
from numba.core.registry import cpu_target
from numba.core.types.misc import VarArg
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from cardslap_simulate.compiling.lowering import Lowering

# The others are for closures, `with`, array expressions and the like, which kernels do without.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    Lowering,
    typed_passes.NoPythonBackend,
)


class _StepCode(codegen.JITCodeLibrary):
    """Stays as LLVM's instructions, for its callers to take in."""

    def _optimize_functions(self, module: Any) -> None:
        """Only enough to make it small, since it is copied into each caller."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes = binding.create_new_function_pass_manager()
                passes.add_sroa_pass()
                passes.add_simplify_cfg_pass()
                passes.add_instruction_combine_pass()
                passes.add_simplify_cfg_pass()
                passes.run(function, self._codegen._pass_builder())

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _KernelCode(codegen.JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Without numba's first round, which is for reference counts, or vectors for loops, which are all short."""
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)


class Compiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        state = self.state
        code = _StepCode if state.flags.no_compile else _KernelCode
        state.library = code(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        passes = compiler_machinery.PassManager("kernel")
        for one in _PASSES:
            passes.add_pass(one)
        passes.finalize()
        return [passes]


def register_step(function: Callable[..., Any], options: dict[str, Any]) -> None:
    """Lets compiled code call a function, with arguments by position."""

    @functools.cache
    def compiled(argument_types: tuple[Any, ...]) -> Any:
        flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
        flags.no_compile = flags.no_cpython_wrapper = True
        contexts = cpu_target.typing_context, cpu_target.target_context
        return compiler.compile_extra(*contexts, function, argument_types, None, flags, {}, pipeline_class=Compiler)

    class Typing(AbstractTemplate):
        key = function

        def generic(self, argument_types: Any, keywords: Any) -> Any:
            return None if keywords else compiled(tuple(argument_types)).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        step = compiled(signature.args)
        context.add_linking_libs([step.library])
        return context.call_internal(builder, step.fndesc, signature, arguments)

    infer_global(function, types.Function(Typing))
    lower_builtin(function, VarArg(types.Any))(call)
