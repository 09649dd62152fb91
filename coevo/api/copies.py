"""Give each of many runs its own copy of the user's functions, with all that they refer to."""

import io
import pickle
import random
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import cloudpickle
import numpy as np

from coevo.errors import InputError
from coevo.lattice.user.code import fresh_imports, take_users_modules


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """A run seeds the global generators, and would miss a copy behind `from random import`."""
        for module, name in ((random, "_inst"), (np.random.mtrand, "_rand")):
            if thing is getattr(module, name):
                return getattr, (module, name)
        return super().reducer_override(thing)


def packed(objects: dict[str, Any]) -> bytes:
    """The user's modules go by value, since a name would lead every run to the same globals."""
    sys.modules.update(modules := take_users_modules())
    with ExitStack() as registered:
        for module in {each for each in modules.values() if each.__name__ in sys.modules}:
            if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                registered.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            _Pickler(buffer := io.BytesIO()).dump(objects)
        except (TypeError, pickle.PicklingError) as error:
            raise InputError(
                f"each run needs its own copy of all that your functions refer to, but: {error}. "
                "Make that object inside the function, or name the function as file.py:function"
            ) from error
    return buffer.getvalue()


@contextmanager
def unpacked(objects: bytes, has_code: bool) -> Iterator[dict[str, Any]]:
    """A new copy. A module that a function imports as it runs is new too."""
    with ExitStack() as contexts:
        if has_code:
            contexts.enter_context(fresh_imports())
        # cloudpickle would hand back a class that it has seen, and overwrite its attributes.
        seen = cloudpickle.cloudpickle._DYNAMIC_CLASS_TRACKER_BY_ID
        before = dict(seen)
        seen.clear()
        try:
            copy = pickle.loads(objects)
        finally:
            seen.update(before)
        yield copy
