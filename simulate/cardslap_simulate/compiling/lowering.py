"""Reaches the lists inside a record in a few instructions.

For each `game.held[seat]`, numba would describe a whole array, field by field, and then read that description back.
LLVM makes the same code of either, but writing and removing all that was a tenth of the time to compile.
"""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, lowering, typed_passes, types
from numba.core.compiler_machinery import register_pass


class _Lower(lowering.Lower):
    def pre_lower(self) -> None:
        super().pre_lower()
        if self.flags.no_compile and not self.flags.forceinline:  # a step that is `seldom` taken
            for attribute in ("noinline", "cold"):
                self.function.attributes.add(attribute)

    def lower_expr(self, kind: Any, expression: Any) -> Any:
        if expression.op != "getattr" or not isinstance(kind, types.NestedArray):
            return super().lower_expr(kind, expression)
        record, name = self.loadvar(expression.value.name), expression.attr
        offset, item = self.typeof(expression.value.name).offset(name), self.context.get_data_type(kind.dtype)
        model = self.context.data_model_manager[kind]
        known = {"nitems": kind.nitems, "itemsize": kind.strides[-1], "shape": kind.shape, "strides": kind.strides}
        described = ir.Constant(model.get_value_type(), [known.get(field) for field in model._fields])
        start = cgutils.get_record_member(self.builder, record, offset, item)
        return self.builder.insert_value(described, start, model.get_field_position("data"))

    def lower_getitem(self, kind: Any, expression: Any, items: Any, index: Any, signature: Any) -> Any:
        if not self._is_a_number_in_a_list(items, index):
            return super().lower_getitem(kind, expression, items, index, signature)
        number = self.builder.load(self._address(items, index))
        return self.context.cast(self.builder, number, self.typeof(items.name).dtype, kind)

    def lower_setitem(self, items: Any, index: Any, value: Any, signature: Any) -> Any:
        if not self._is_a_number_in_a_list(items, index):
            return super().lower_setitem(items, index, value, signature)
        return self.builder.store(self._as(value, self.typeof(items.name).dtype), self._address(items, index))

    def _is_a_number_in_a_list(self, items: Any, index: Any) -> bool:
        kind = self.typeof(items.name)
        is_a_list = isinstance(kind, types.NestedArray) and kind.ndim == 1 and isinstance(kind.dtype, types.Number)
        return is_a_list and isinstance(self.typeof(index.name), types.Integer)

    def _as(self, variable: Any, kind: Any) -> Any:
        return self.context.cast(self.builder, self.loadvar(variable.name), self.typeof(variable.name), kind)

    def _address(self, items: Any, index: Any) -> Any:
        """An index never counts from the end."""
        kind, place = self.typeof(items.name), self._as(index, types.intp)
        if self.context.enable_boundscheck:
            cgutils.do_boundscheck(self.context, self.builder, place, place.type(kind.nitems))
        data = self.context.data_model_manager[kind].get_field_position("data")
        start = self.builder.extract_value(self.loadvar(items.name), data)
        return self.builder.gep(start, [place], inbounds=True)


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.NativeLowering):
    _name = "cardslap_lowering"
    lowering_class = _Lower
