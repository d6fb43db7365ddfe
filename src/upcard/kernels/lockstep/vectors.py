"""A word of lanes as one value, which a kernel keeps in the processor's vector registers.

A vector is 64 numbers of 16 or 32 bits, or 16 random words. It has Python's operators, with
another or with a whole number, and a comparison gives all ones or nothing. LLVM picks each
processor's instructions.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]

from upcard.kernels.hints import llvm_code, types

Vector: TypeAlias = Any

WORD = 64  # lanes

_extending = cast(Any, numba).extending


def _of(bits: int, size: int = WORD) -> Any:
    return ir.VectorType(ir.IntType(bits), size)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int, size: int) -> None:
        super().__init__(f"vector of {size} x {bits} bits")
        self.in_llvm = _of(bits, size)


_SHORTS, _WIDE, _WORDS = _Vector(16, WORD), _Vector(32, WORD), _Vector(64, WORD // 4)
_extending.register_model(_Vector)(
    lambda models, vector: _extending.models.PrimitiveModel(models, vector, vector.in_llvm)
)


def _resized(builder: Any, value: Any, kind: Any) -> Any:
    """Each number with more or fewer bits. The builder leaves alone what has the type already."""
    have, want = (getattr(it, "element", it).width for it in (value.type, kind))
    return builder.zext(value, kind) if have < want else builder.trunc(value, kind)


def _repeated(builder: Any, value: Any, kind: Any) -> Any:
    if value.type == kind:
        return value
    number = _resized(builder, value, kind.element)
    first = builder.insert_element(kind(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _of(32, kind.count)(None))


def _define(function: Any, code: Callable[[Any, Any, Any], Any]) -> None:
    def typer(left: Any, right: Any) -> Any:
        if isinstance(left, _Vector) and isinstance(right, _Vector | types.Integer):
            return left(left, types.unliteral(right))
        return None

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        left, right = arguments
        return code(builder, left, _repeated(builder, right, left.type))

    _extending.type_callable(function)(lambda _context: typer)
    for other in (_Vector, types.Integer):
        _extending.lower_builtin(function, _Vector, other)(build)


def _comparison(sign: str) -> Callable[[Any, Any, Any], Any]:
    return lambda llvm, left, right: llvm.sext(llvm.icmp_signed(sign, left, right), left.type)


for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    _define(getattr(operator, _name), getattr(ir.IRBuilder, _name))
_define(operator.lshift, ir.IRBuilder.shl)
_define(operator.rshift, ir.IRBuilder.lshr)
_define(operator.lt, _comparison("<"))
_define(operator.ge, _comparison(">="))


def _vector_for(array: Any) -> Any:
    return {32: _WIDE, 64: _WORDS}.get(array.dtype.bitwidth, _SHORTS)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, place: Any) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [place])
    stored = _of(kind.dtype.bitwidth, _vector_for(kind).in_llvm.count)
    return builder.bitcast(first, stored.as_pointer()), stored


@llvm_code
def load(_typing: Any, array: Any, _place: Any) -> Any:
    """The vector that begins at a place in an array, whose rows are taken as one."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer, _ = _pointer(context, builder, array, *arguments)
        return _resized(builder, builder.load(pointer, align=1), signature.return_type.in_llvm)

    return _vector_for(array)(array, types.int64), build


@llvm_code
def store(_typing: Any, array: Any, _place: Any, _vector: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, stored = _pointer(context, builder, array, *arguments[:2])
        builder.store(_resized(builder, arguments[2], stored), pointer, align=1)

    return types.void(array, types.int64, _vector_for(array)), build


@llvm_code
def in_every_lane(_typing: Any, _number: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _repeated(builder, arguments[0], _SHORTS.in_llvm)

    return _SHORTS(types.int64), build


@llvm_code
def widened(_typing: Any, _vector: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.zext(arguments[0], _WIDE.in_llvm)

    return _WIDE(_SHORTS), build


@llvm_code
def as_bits(_typing: Any, _comparison: Any) -> Any:
    """The set of lanes in which a comparison holds, as the bits of a word."""

    def build(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        holds = builder.icmp_signed("<", arguments[0], _SHORTS.in_llvm(None))
        return builder.bitcast(holds, ir.IntType(WORD))

    return types.uint64(_SHORTS), build


@llvm_code
def take_lane(_typing: Any, _lanes: Any) -> Any:
    """The lowest lane of a set that is not empty, and the set without it."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (word,) = arguments
        lowest = builder.cttz(word, ir.IntType(1)(1))
        rest = builder.and_(word, builder.sub(word, word.type(1)))
        return context.make_tuple(builder, signature.return_type, (lowest, rest))

    return types.UniTuple(types.uint64, 2)(types.uint64), build


@llvm_code
def times_bounds(_typing: Any, _random: Any, _bounds: Any) -> Any:
    """The high and low halves of each bound's product with 16 bits of some random words."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        draws, bounds = builder.bitcast(arguments[0], _SHORTS.in_llvm), arguments[1]
        product = builder.mul(builder.zext(draws, _of(32)), builder.zext(bounds, _of(32)))
        high = builder.trunc(builder.lshr(product, _of(32)(16)), bounds.type)
        halves = high, builder.mul(draws, bounds)
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(_SHORTS, 2)(_WORDS, _SHORTS), build
