"""Sets of lanes as the bits of a word, which Numba cannot gather at speed by itself."""

from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic

from upcard.simulation.kernel.layout import LANES

# An intrinsic is called without its first argument, which no annotation can say.
_intrinsic: Any = intrinsic
_types: Any = numba.types


def _lanes_with(_typing: Any, states: Any, bits: Any) -> Any:
    """The lanes whose 16-bit states have any of these bits. LLVM picks each CPU's instructions."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = ir.VectorType(ir.IntType(16), LANES)
        array = context.make_array(signature.args[0])(context, builder, arguments[0])
        loaded = builder.load(builder.bitcast(array.data, vector.as_pointer()), align=2)
        marked = builder.and_(loaded, vector([bits.literal_value] * LANES))
        return builder.bitcast(builder.icmp_unsigned("!=", marked, vector(None)), ir.IntType(LANES))

    return (_types.uint64(states, bits), build) if isinstance(bits, _types.Literal) else None


def _take_lane(_typing: Any, _lanes: Any) -> Any:
    """The lowest lane of a set that is not empty, and the set without it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (word,) = arguments
        lowest = builder.cttz(word, ir.IntType(1)(1))
        rest = builder.and_(word, builder.sub(word, word.type(1)))
        return context.make_tuple(builder, signature.return_type, (lowest, rest))

    return _types.UniTuple(_types.uint64, 2)(_types.uint64), build


lanes_with = _intrinsic(_lanes_with)
take_lane = _intrinsic(_take_lane)
