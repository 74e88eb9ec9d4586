"""Numba for every kernel: compiled on first use, and kept on disk in a cache that can be trusted.

Numba's own cache notices a change to a kernel's file only, and fails for ever on a damaged file. Here the
key is the kernel's code with every function and constant that it reaches, and each entry has a checksum.
"""

import contextlib
import dataclasses
import enum
import hashlib
import pickle
import sys
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event, serialize
from numba.core.typing.templates import builtin_registry

from horsemill.errors import StorageError
from horsemill.files import write_atomically

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PLAIN = (
    type(None),
    int,
    float,
    complex,
    str,
    bytes,
    range,
    enum.Enum,
    np.generic,
    np.dtype,
    numba.types.Type,
)
_SEAL_BYTES = hashlib.sha256().digest_size


def compiled(**options: Any) -> Callable[[_Function], _Function]:
    """`numba.njit(**options)`, cached on disk wherever there is a place for it.

    A closure has an entry for each set of values that it holds, so a kernel can be compiled for a board.
    """

    def decorate(function: Any) -> Any:
        if function.__closure__:
            # Machine code is linked by name, so two closures from the cache must not share one.
            function.__qualname__ += "_" + _fingerprint(function, _held_values(function))[:12]
        dispatcher = numba.njit(**options)(function)
        if not numba.config.DISABLE_JIT:
            with contextlib.suppress(RuntimeError, OSError):  # nowhere to write
                dispatcher._cache = _Cache(function, options)
        return dispatcher

    return cast(Callable[[_Function], _Function], decorate)


@contextlib.contextmanager
def on_compile(tell: Callable[[], None] | None) -> Iterator[None]:
    """Call `tell` once, when a kernel turns out not to be in the cache: compiling is a long silence."""
    with event.install_listener("numba:compile", _Listener(tell or (lambda: None))):
        yield


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, tell: Callable[[], None]) -> None:
        self._tell_once = cache(tell)

    def on_start(self, _: object) -> None:
        self._tell_once()

    def on_end(self, _: object) -> None:
        pass


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """A file for each signature, and no index for two processes to disagree on.

    A file that is outdated, damaged or cut short fails its seal, and is compiled and written again.
    """

    def __init__(self, function: FunctionType, options: dict[str, Any]) -> None:
        super().__init__(function)
        self._function, self._options = function, options

    def load_overload(self, signature: Any, context: Any) -> Any:
        if self._options.get("_nrt", True):
            # Code without Numba's runtime loads without its registries, which take 0.3 s to import.
            context.refresh()
        try:
            entry = self._path(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        seal, code = entry[:_SEAL_BYTES], entry[_SEAL_BYTES:]
        return self._impl.rebuild(context, pickle.loads(code)) if seal == self._seal(code) else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if self._impl.check_cachable(result):
            code = serialize.dumps(self._impl.reduce(result))
            with contextlib.suppress(StorageError):
                write_atomically(
                    self._path(signature, result.codegen), [self._seal(code), code], durable=False
                )

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        use = (function.__qualname__, str(signature), codegen.magic_tuple(), sys.implementation.cache_tag)
        name = f"{function.__module__.rpartition('.')[2]}.{function.__name__.strip('<>')}"
        return Path(self.cache_path, f"{name}.{hashlib.sha256(repr(use).encode()).hexdigest()[:16]}.nbc")

    def _seal(self, code: bytes) -> bytes:
        return hashlib.sha256(self._version + code).digest()

    @cached_property
    def _version(self) -> bytes:
        # Taken at the first call, as Numba does: a kernel may name what is defined below it.
        checks = numba.config.BOUNDSCHECK
        parts = (numba.__version__, np.__version__, checks, self._options, self._function)
        return _fingerprint(self._function, parts).encode()


def _fingerprint(kernel: FunctionType, root: object) -> str:
    """A digest of `root` and all that it reaches, the same in every process. Libraries count by name."""
    packages = {"horsemill", kernel.__module__.partition(".")[0]}
    digest = hashlib.sha256()
    seen: dict[int, tuple[int, object]] = {}
    waiting = [root]
    while waiting:
        value = waiting.pop()
        if isinstance(value, _PLAIN):
            digest.update(f"{value!r};".encode())
        elif isinstance(value, np.ndarray):
            digest.update(f"{value.dtype}{value.shape}{value.strides}".encode() + value.tobytes())
        elif id(value) in seen:
            digest.update(f"#{seen[id(value)][0]};".encode())
        else:
            if callable(value):
                seen[id(value)] = len(seen), value
            parts = _parts(value, packages)
            digest.update(f"{type(value).__name__}({len(parts)})".encode())
            waiting += parts
    return digest.hexdigest()


def _parts(value: Any, packages: set[str]) -> list[Any]:
    if isinstance(value, tuple | list):
        return [*getattr(value, "_fields", ()), *value]
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, CodeType):
        return [value.co_code, value.co_exceptiontable, value.co_consts, value.co_names, value.co_varnames]
    if isinstance(value, ModuleType):
        return [value.__name__]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    if hasattr(value, "__wrapped__") and not isinstance(value, FunctionType):  # a kernel or an intrinsic
        options = getattr(value, "targetoptions", {})
        return [value.__wrapped__, sorted(options.items()), getattr(value, "locals", None)]
    name = [getattr(value, "__module__", None), getattr(value, "__name__", None)]
    if str(name[0]).partition(".")[0] not in packages:
        return name
    if isinstance(value, FunctionType):
        defaults = [value.__defaults__, value.__kwdefaults__]
        return [*name, value.__code__, *defaults, _held_values(value), _named(value), _overloads(value)]
    if isinstance(value, type):
        members = [getattr(each, "fget", each) for each in vars(value).values()]
        methods = [each for each in members if isinstance(each, FunctionType)]
        return [
            *name,
            getattr(value, "_fields", None),
            *(methods if not issubclass(value, enum.Enum) else value),
        ]
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value) if field.compare]
    return [type(value), getattr(value, "__dict__", None)]


def _held_values(function: FunctionType) -> list[Any]:
    values = []
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # not yet defined
            values.append(cell.cell_contents)
    return values


def _named(function: FunctionType) -> list[Any]:
    """The globals that the function names, and what it may take from those that are modules of ours."""
    names = list(dict.fromkeys(_names(function.__code__)))
    values = [function.__globals__[name] for name in names if name in function.__globals__]
    package = function.__module__.partition(".")[0]
    for value in values:  # which grows, for `package.module.name`
        if isinstance(value, ModuleType) and value.__name__.partition(".")[0] in ("horsemill", package):
            members = [getattr(value, name) for name in names if name in dir(value)]
            values += [member for member in members if not any(member is each for each in values)]
    return values


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _overloads(function: FunctionType) -> list[Any]:
    """What `numba.extending.overload` compiles in the function's place."""
    templates = (each for each in builtin_registry.functions if getattr(each, "key", None) is function)
    return [getattr(template, "_overload_func", None) for template in templates]
